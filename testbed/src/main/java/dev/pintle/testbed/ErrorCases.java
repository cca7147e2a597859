package dev.pintle.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * A file of mistakes, and all that Pintle says of each. {@code -Dpintle.record=errors} writes the answers afresh.
 *
 * <pre>
 * == title
 * $ command    one or more, of which all but the last must succeed
 * -- name      a file of the chart {@code c}; its lines follow
 * -- stderr    the answer of the last command follows
 * </pre>
 */
public final class ErrorCases {
    private static final String STDERR = "-- stderr\n";

    /** Runs a case's commands in a workspace that holds its chart, and returns the answer. */
    @FunctionalInterface
    public interface Runner {
        String answer(List<String> commands, Workspace work);
    }

    private ErrorCases() {}

    /** A test for each case whose first command is chosen. */
    public static Stream<DynamicTest> tests(Path file, Predicate<String> chosen, Runner runner) {
        Predicate<String> isChosen = text -> chosen.test(commandsOf(text).get(0));
        if (System.getProperty("pintle.record", "").equals("errors")) {
            record(file, text -> isChosen.test(text) ? rerun(text, runner) : text);
        }
        return casesIn(file)
                .filter(isChosen)
                .map(text -> DynamicTest.dynamicTest(
                        text.lines().findFirst().orElseThrow(),
                        () -> assertThat(rerun(text, runner)).isEqualTo(text)));
    }

    /** Synchronized, since two test classes may each record their share of one file. */
    private static synchronized void record(Path file, UnaryOperator<String> recorder) {
        try {
            Files.writeString(file, casesIn(file).map(recorder).collect(Collectors.joining()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static synchronized Stream<String> casesIn(Path file) {
        try {
            return Stream.of(Files.readString(file).split("(?m)^(?=== )", -1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> commandsOf(String text) {
        return text.lines()
                .skip(1)
                .takeWhile(line -> line.startsWith("$ "))
                .map(line -> line.substring(2))
                .toList();
    }

    private static String rerun(String text, Runner runner) {
        String input = text.contains(STDERR) ? text.substring(0, text.indexOf(STDERR)) : text;
        try (Workspace work = new Workspace()) {
            work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0, icon: 'https://example.com/c.png'}");
            Stream.of(input.split("(?m)^-- ", -1))
                    .skip(1)
                    .map(file -> file.split("\n", 2))
                    .forEach(file -> work.write("c/" + file[0], file[1]));
            return input + STDERR + runner.answer(commandsOf(text), work).replace(work.path("") + "/", "");
        }
    }
}
