package dev.pintle.release.internal.storage;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Kubernetes label selector, matched here because it applies to each release's latest revision only. */
public final class LabelSelector {
    private static final String KEY = "(?:[a-z0-9][-a-z0-9.]*+/)?[A-Za-z0-9][-A-Za-z0-9_.]*+";
    private static final String VALUE = "[-A-Za-z0-9_.]*+";
    private static final Pattern REQUIREMENT = Pattern.compile("\\G\\s*+(?:!\\s*+(?<absent>" + KEY + ")|(?<key>" + KEY
            + ")\\s*+(?:" + "(?<operator>==|=|!=|<|>)\\s*+(?<value>" + VALUE
            + ")|(?<set>in|notin)\\s*+\\((?<values>[-A-Za-z0-9_.,\\s]*+)\\))?)\\s*+(?:,(?=\\s*+\\S)|$)");

    private final List<Predicate<Map<String, String>>> requirements;

    private LabelSelector(List<Predicate<Map<String, String>>> requirements) {
        this.requirements = requirements;
    }

    /** An empty one matches everything. */
    public static LabelSelector parse(String text) {
        List<Predicate<Map<String, String>>> requirements = new ArrayList<>();
        Matcher matcher = REQUIREMENT.matcher(text);
        int end = 0;
        while (matcher.find()) {
            requirements.add(requirement(matcher));
            end = matcher.end();
        }
        if (!text.substring(end).isBlank()) {
            throw new OperationFailure("unable to parse requirement: \"" + text.substring(end)
                    + "\" is none of key, !key, key=value, key!=value, key in (a,b) and key notin (a,b)");
        }
        return new LabelSelector(requirements);
    }

    public boolean matches(Map<String, String> labels) {
        return requirements.stream().allMatch(requirement -> requirement.test(labels));
    }

    private static Predicate<Map<String, String>> requirement(Matcher parts) {
        String absent = parts.group("absent");
        String key = parts.group("key");
        if (absent != null) {
            return labels -> !labels.containsKey(absent);
        } else if (parts.group("set") != null) {
            List<String> values = Arrays.asList(parts.group("values").strip().split("\\s*,\\s*", -1));
            boolean wanted = parts.group("set").equals("in");
            return labels -> values.contains(labels.get(key)) == wanted;
        } else if (parts.group("operator") == null) {
            return labels -> labels.containsKey(key);
        }
        String value = parts.group("value");
        return switch (parts.group("operator")) {
            case "!=" -> labels -> !value.equals(labels.get(key));
            case "<" -> comparison(key, value, -1);
            case ">" -> comparison(key, value, 1);
            default -> labels -> value.equals(labels.get(key));
        };
    }

    private static Predicate<Map<String, String>> comparison(String key, String bound, int sign) {
        if (!isNumber(bound)) {
            throw new OperationFailure(
                    "unable to parse requirement: for < and >, the value must be an integer, not \"" + bound + "\"");
        }
        return labels -> {
            String value = labels.getOrDefault(key, "");
            return isNumber(value) && Long.signum(Long.parseLong(value) - Long.parseLong(bound)) == sign;
        };
    }

    private static boolean isNumber(String text) {
        return text.matches("\\d{1,18}");
    }
}
