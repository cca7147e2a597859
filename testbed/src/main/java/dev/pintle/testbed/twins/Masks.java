package dev.pintle.testbed.twins;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Hides what differs between two runs of Helm itself. A mask keeps the form, so a time in another layout shows. */
final class Masks {
    /** Go's zero time, in the year 1, is no accident and stays. */
    private static final Pattern RFC_3339 = Pattern.compile("20\\d\\d-\\d\\d-\\d\\dT[\\d:]{8}(\\.\\d+)?(?=Z|[+-])");

    private static final Pattern GO_TIME = Pattern.compile("20\\d\\d-\\d\\d-\\d\\d [\\d:]{8}(\\.\\d+)?");
    private static final Pattern ANSI_C_TIME = Pattern.compile("\\w{3} \\w{3} [ \\d]\\d [\\d:]{8} 20\\d\\d");
    private static final Pattern UID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern CHOSEN_NUMBER = Pattern.compile(
            "(labels\\.(?:modified|created)At|\\.clusterIP(?:s\\[\\d])?|\\.nodePort|\\.healthCheckNodePort) = \"?[\\d.]+\"?$");
    private static final Pattern TOKEN_VOLUME = Pattern.compile("kube-api-access-\\w{5}");
    private static final Pattern NAMESPACE = Pattern.compile("ns\\d{5}x");
    private static final Pattern GROUP = Pattern.compile("(?m)^==> .*\n(?:.+\n)*+\n");
    private static final Pattern GROUPS = Pattern.compile("(?:" + GROUP.pattern() + ")+");
    private static final Pattern AGE = Pattern.compile("(?m)(?<=  )(\\d+[smh])+ *(?=  |$)");

    private Masks() {}

    static String timesAndIds(String text) {
        String masked = RFC_3339.matcher(text).replaceAll("<RFC 3339>");
        masked = ANSI_C_TIME.matcher(masked).replaceAll("<ANSI C time>");
        masked = UID.matcher(masked).replaceAll("<uid>");
        masked = TOKEN_VOLUME.matcher(masked).replaceAll("<token volume>");
        masked = CHOSEN_NUMBER.matcher(masked).replaceAll("$1 = <number>");
        return NAMESPACE.matcher(masked).replaceAll("\\$NS");
    }

    /** For the output of two releases. Go drops a time's last zeros, which changes the width of its column. */
    static String output(String text) {
        Matcher time = GO_TIME.matcher(text);
        String masked = time.find() ? time.replaceAll("<Go time>").replaceAll(" +\t", "\t") : text;
        return timesAndIds(resourceTables(masked));
    }

    /** Helm prints the groups of {@code status} in random order, and their ages move. */
    static String resourceTables(String text) {
        return GROUPS.matcher(text)
                .replaceAll(groups -> Matcher.quoteReplacement(GROUP.matcher(groups.group())
                        .results()
                        .map(MatchResult::group)
                        .map(group -> AGE.matcher(group).replaceAll("<age>"))
                        .sorted()
                        .collect(Collectors.joining())));
    }
}
