package dev.pintle.testbed.corpus;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.twins.Difference;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Installs, upgrades and uninstalls real charts with Helm and with a program, and compares exit codes, live objects,
 * field managers and records after each step. Its arguments are the program, the corpus folder and the cases.
 */
public final class CorpusRunner {
    private static final String TIMEOUT = "--timeout=90s";

    private final Program helm;
    private final Site helms;
    private final Site candidates;

    private CorpusRunner(Program helm, Site helms, Site candidates) {
        this.helm = helm;
        this.helms = helms;
        this.candidates = candidates;
    }

    public static void main(String[] arguments) {
        Path corpus = Path.of(arguments[1]).toAbsolutePath();
        List<CorpusCase> cases = Stream.of(arguments)
                .skip(2)
                .map(name -> CorpusCase.find(corpus, name))
                .toList();
        Programs.exitWith(out -> run(Programs.at(Path.of(arguments[0]).toAbsolutePath()), cases, out));
    }

    private static int run(Program candidate, List<CorpusCase> cases, PrintStream out) {
        Program helm = Programs.helm();
        try (Site helms = new Site(helm);
                Site candidates = new Site(candidate)) {
            CorpusRunner runner = new CorpusRunner(helm, helms, candidates);
            int alike = 0;
            for (CorpusCase each : cases) {
                alike += runner.report(each, out) ? 1 : 0;
            }
            out.println(alike + " of " + cases.size() + " alike");
            return alike == cases.size() ? 0 : 1;
        }
    }

    private boolean report(CorpusCase subject, PrintStream out) {
        long start = System.nanoTime();
        Optional<String> problem = compare(subject);
        long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
        out.printf(
                Locale.ROOT,
                "%-60s %3d s  %s%n",
                subject.name(),
                seconds,
                problem.orElse("alike").replace("\n", "\n    "));
        return problem.isEmpty();
    }

    private Optional<String> compare(CorpusCase subject) {
        ChartSurvey survey = new ChartSurvey(helm, subject);
        UnaryOperator<String> mask = survey.randomValueMask();
        helms.reset();
        candidates.reset();
        return compare(waiting("install", subject, List.of()), mask)
                .or(() -> compare(waiting("upgrade", subject, survey.changes()), mask))
                .or(() -> compare(List.of("uninstall", "rel", TIMEOUT), mask));
    }

    private static List<String> waiting(String command, CorpusCase subject, List<String> flags) {
        return Stream.of(List.of(command, "rel", "--wait", TIMEOUT), subject.chartAndValues(), flags)
                .flatMap(List::stream)
                .toList();
    }

    private Optional<String> compare(List<String> command, UnaryOperator<String> mask) {
        var helmsRun = Background.call(() -> helms.run(command));
        Site.Outcome actual = candidates.run(command);
        Site.Outcome expected = helmsRun.join();
        if (expected.result().failed()) {
            return Optional.of((actual.result().failed() ? "BOTH FAIL at " : "ONLY HELM FAILS at ") + command.get(0)
                    + ": " + error(expected.result()));
        }
        if (actual.result().failed()) {
            return Optional.of("FAILS at " + command.get(0) + ": " + error(actual.result()));
        }
        return Difference.between(
                        expected.snapshot().stream().map(mask).toList(),
                        actual.snapshot().stream().map(mask).toList())
                .map(difference -> "DIFFERS after " + command.get(0) + "\n" + difference);
    }

    private static String error(Program.Result result) {
        return result.err()
                .lines()
                .filter(line -> line.startsWith("Error"))
                .findFirst()
                .orElse(result.err());
    }
}
