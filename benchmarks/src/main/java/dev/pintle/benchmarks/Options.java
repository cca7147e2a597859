package dev.pintle.benchmarks;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The command line of {@code tools/benchmark}.
 *
 * @param only finds the names of the cases to keep
 * @param jdks the homes to run commands on, the one that the targets are for first
 */
record Options(
        Path launcher,
        Path charts,
        Pattern only,
        List<Path> jdks,
        List<SuiteFiles> suiteFiles,
        int runs,
        List<String> suites) {
    /** A chart's unit tests, given as {@code FOLDER:PATTERN}. */
    record SuiteFiles(Path chart, String pattern) {
        static SuiteFiles parse(String text) {
            String[] parts = text.split(":", 2);
            return new SuiteFiles(
                    Path.of(parts[0]).toAbsolutePath(), parts.length > 1 ? parts[1] : "tests/*_test.yaml");
        }
    }

    private static final List<String> FLAGS = List.of("--charts", "--only", "--jdk", "--tests", "--runs");

    /** The launcher comes first. Of a flag that takes one value, the last counts. */
    static Options parse(List<String> arguments) {
        Map<String, String> flags = new HashMap<>(Map.of("--charts", ".", "--only", "", "--runs", "15"));
        List<Path> jdks = new ArrayList<>();
        List<SuiteFiles> suiteFiles = new ArrayList<>();
        List<String> suites = new ArrayList<>();
        for (Iterator<String> rest = arguments.listIterator(1); rest.hasNext(); ) {
            String word = rest.next();
            if (!word.startsWith("-")) {
                suites.add(word);
            } else if (!FLAGS.contains(word) || !rest.hasNext()) {
                throw new IllegalArgumentException("the flags are " + String.join(", ", FLAGS) + ", each with a value");
            } else if (word.equals("--jdk")) {
                jdks.add(Path.of(rest.next()).toAbsolutePath());
            } else if (word.equals("--tests")) {
                suiteFiles.add(SuiteFiles.parse(rest.next()));
            } else {
                flags.put(word, rest.next());
            }
        }
        String runs = requireNonNull(flags.get("--runs"));
        if (!runs.matches("[1-9][0-9]{0,3}")) {
            throw new IllegalArgumentException("--runs takes a number from 1 to 9999");
        }
        return new Options(
                Path.of(arguments.get(0)),
                Path.of(requireNonNull(flags.get("--charts"))).toAbsolutePath().normalize(),
                Pattern.compile(requireNonNull(flags.get("--only"))),
                jdks.isEmpty() ? List.of(Path.of(System.getProperty("java.home"))) : jdks,
                suiteFiles,
                Integer.parseInt(runs),
                suites);
    }
}
