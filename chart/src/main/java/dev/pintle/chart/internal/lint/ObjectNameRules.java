package dev.pintle.chart.internal.lint;

import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Kubernetes' rules for {@code metadata.name}, in its words. */
final class ObjectNameRules {
    private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final Pattern IS_LABEL = Pattern.compile("(?!-)[-a-z0-9]++(?<!-)");
    private static final String NOT_SUBDOMAIN =
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is '"
                    + LABEL + "(\\." + LABEL + ")*')";
    private static final String NOT_LABEL =
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is '"
                    + LABEL + "')";
    private static final String NOT_SERVICE_LABEL =
            "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";

    private record Rule(boolean holds, String complaint) {}

    private ObjectNameRules() {}

    static Optional<String> fault(String kind, String name) {
        List<String> faults = rules(GoString.lower(kind), name).stream()
                .filter(rule -> !rule.holds())
                .map(rule -> "metadata.name: Invalid value: " + Quoting.quote(name) + ": " + rule.complaint())
                .toList();
        return faults.isEmpty()
                ? Optional.empty()
                : Optional.of("object name does not conform to Kubernetes naming requirements: " + Quoting.quote(name)
                        + ": " + (faults.size() == 1 ? faults.get(0) : faults));
    }

    private static List<Rule> rules(String kind, String name) {
        boolean isLabel = IS_LABEL.matcher(CheckedText.of(name)).matches();
        boolean isSubdomain =
                GoString.split(name, ".").stream().allMatch(IS_LABEL.asMatchPredicate()) && !name.isEmpty();
        return switch (kind) {
            case "certificatesigningrequest" -> List.of();
            case "role", "clusterrole", "rolebinding", "clusterrolebinding" ->
                List.of(
                        new Rule(!name.equals(".") && !name.equals(".."), "may not be '" + name + "'"),
                        new Rule(!name.contains("/"), "may not contain '/'"),
                        new Rule(!name.contains("%"), "may not contain '%'"));
            case "service" ->
                List.of(atMost(63, name), new Rule(isLabel && Runes.isAsciiLetter(name.charAt(0)), NOT_SERVICE_LABEL));
            case "namespace" ->
                List.of(atMost(63, name), new Rule(isLabel, isSubdomain ? "must not contain dots" : NOT_LABEL));
            default -> List.of(atMost(253, name), new Rule(isSubdomain, NOT_SUBDOMAIN));
        };
    }

    private static Rule atMost(int length, String name) {
        return new Rule(name.length() <= length, "must be no more than " + length + " characters");
    }
}
