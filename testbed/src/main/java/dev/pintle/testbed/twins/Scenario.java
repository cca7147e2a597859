package dev.pintle.testbed.twins;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Steps for two seats, Helm's and the candidate's, each with a folder and a {@link World} of its own.
 *
 * <pre>
 * == name        starts a scenario. One whose name ends in "(alone)" has the cluster to itself
 * -- path        writes a file; its lines follow, indented by four spaces
 * &gt; action       is done by the world
 * &amp; action       is done while the next command runs
 * $ arguments    a command, split at spaces outside 'quotes', after any NAME=value variables. The exit code, standard
 *                output and the world's snapshot must be alike in both seats. If it starts with helm or helm3, that
 *                program runs it in both
 * = arguments    a command that only reads. Helm and the candidate both run it in the candidate's seat
 * ~ arguments    a command where the candidate departs from Helm. What follows it holds for the candidate alone, and
 *                Helm must not do the same
 * &#64; arguments    a command for the candidate alone, once the seats have parted
 * </pre>
 *
 * <p>What follows a command must hold in both seats. It keeps a scenario from passing by doing nothing:
 *
 * <pre>
 * ! text         the command fails, and standard error holds this. Without such a line it must succeed
 * ? text         standard error holds this
 * | text         standard output holds this
 * + object text  the snapshot has that object, with a line that holds the text, if one is given
 * - object text  it has not
 * </pre>
 *
 * <p>The world gives each $NAME its value, in files too. A flag in brackets, as in {@code [--skip-preflight]}, goes to the candidate alone.
 */
public record Scenario(String name, List<Step> steps) {
    private static final String INDENT = "    ";

    /** One line, with the lines that belong to it. */
    public record Step(String sign, String text, List<String> details) {
        List<String> details(String wanted) {
            return details.stream()
                    .filter(line -> line.startsWith(wanted + " "))
                    .map(line -> line.substring(wanted.length() + 1))
                    .toList();
        }

        String content() {
            return String.join("\n", details).stripIndent() + "\n";
        }
    }

    public static List<Scenario> read(Path file) {
        try {
            return parse(Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Scenario> parse(String text) {
        List<Scenario> scenarios = new ArrayList<>();
        text.lines().filter(line -> !line.isEmpty() && !line.startsWith("#")).forEach(line -> add(line, scenarios));
        return scenarios;
    }

    private static void add(String line, List<Scenario> scenarios) {
        String[] parts = line.split(" ", 2);
        switch (line.startsWith(INDENT) ? INDENT : parts[0]) {
            case "==" -> scenarios.add(new Scenario(parts[1], new ArrayList<>()));
            case "--", ">", "&", "$", "=", "~", "@" ->
                last(scenarios).steps().add(new Step(parts[0], parts[1], new ArrayList<>()));
            case INDENT, "!", "?", "|", "+", "-" ->
                last(last(scenarios).steps()).details().add(line);
            default -> throw new IllegalArgumentException("not a line of a scenario: " + line);
        }
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }

    boolean needsClusterAlone() {
        return name.endsWith("(alone)");
    }

    List<String> errorPhrases() {
        return steps.stream().flatMap(step -> step.details("!").stream()).toList();
    }
}
