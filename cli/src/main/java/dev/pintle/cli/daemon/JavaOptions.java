package dev.pintle.cli.daemon;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options that a user gives every JVM through the environment. */
record JavaOptions(Map<String, String> environment) {
    /** In the order in which the launcher joins them. */
    static final List<String> VARIABLES = List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    /** Any other option may print, write or read something for each run, as an agent or a log does. */
    private static final Pattern SHAREABLE = Pattern.compile(
            "(-Xm[sx]\\w+|-Xss\\w+|-XX:(Max|Min|Initial)RAM\\w*=[\\w.]+|-XX:ActiveProcessorCount=\\d+|-Dfile.encoding=UTF-8)?");

    /** The launcher's {@code _users_options}. */
    String line() {
        return VARIABLES.stream()
                .map(name -> environment.getOrDefault(name, ""))
                .collect(Collectors.joining(" "));
    }

    /** The first option that rules a daemon out. */
    Optional<String> obstacle() {
        return Stream.of(line().split(" ", -1))
                .filter(option -> !SHAREABLE.matcher(option).matches())
                .findFirst();
    }

    /** What a JVM prints on standard error as it starts with these variables. */
    String notices() {
        return notice("NOTE: ", "JDK_JAVA_OPTIONS") + notice("", "JAVA_TOOL_OPTIONS") + notice("", "_JAVA_OPTIONS");
    }

    private String notice(String prefix, String name) {
        return environment.containsKey(name) ? prefix + "Picked up " + name + ": " + environment.get(name) + "\n" : "";
    }

    /** Leaves out the other variables, which may hold credentials. */
    @Override
    public String toString() {
        return line();
    }
}
