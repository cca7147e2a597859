package dev.pintle.cli;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.testbed.Program;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What real Helm's help says of one command. A flag is described as {@link CommandTreeIT} describes ours. */
record HelmsTree(String word, List<String> aliases, Set<String> flags, List<HelmsTree> members) {
    private static final Pattern FLAG =
            Pattern.compile("(?m)^  (?:(-\\w), |    )(--[\\w-]+)(?: (\\w+))?(\\[=\\S+])?  ");

    static HelmsTree read(CliWorkspace work, Program helm, String word) {
        String page = work.succeed(helm, (word + " --help").strip()).text();
        String usage = page.substring(page.lastIndexOf("Usage:\n"));
        return new HelmsTree(
                word,
                section(usage, "Aliases")
                        .flatMap(line -> Stream.of(line.split(", ", -1)).skip(1))
                        .toList(),
                FLAG.matcher(usage).results().map(HelmsTree::describe).collect(Collectors.toSet()),
                section(usage, "Available Commands")
                        .map(line -> read(work, helm, (word + " " + line.replaceFirst(" .*", "")).strip()))
                        .toList());
    }

    Stream<HelmsTree> all() {
        return Stream.concat(Stream.of(this), members.stream().flatMap(HelmsTree::all));
    }

    private static Stream<String> section(String page, String heading) {
        return page.lines()
                .dropWhile(line -> !line.equals(heading + ":"))
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .map(String::strip);
    }

    private static String describe(java.util.regex.MatchResult flag) {
        String value =
                switch (requireNonNullElse(flag.group(3), "")) {
                    case "" -> "";
                    case "strings" -> "=A,B";
                    case "int", "uint", "float32" -> "=N";
                    case "duration" -> "=DURATION";
                    default -> flag.group(4) == null ? "=TEXT" : "[=TEXT]";
                };
        return flag.group(2) + value + (flag.group(1) == null ? "" : "/" + flag.group(1));
    }
}
