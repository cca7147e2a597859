package dev.pintle.benchmarks;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the suites measure with.
 *
 * @param pintles the launcher on each JDK. The targets are for the first
 * @param runs how often a command that takes a fraction of a second is run
 */
record Bench(
        Tool helm,
        List<Tool> pintles,
        List<Case> cases,
        List<Options.SuiteFiles> suiteFiles,
        int runs,
        PrintStream out) {
    /** Also has the launcher make its cache for each JDK, and says what is measured. */
    static Bench prepare(Options options, Path scratch, PrintStream out) throws IOException {
        Program helm = Programs.helm();
        List<Case> cases = new ArrayList<>();
        for (Case each : Case.allIn(options.charts())) {
            if (!options.only().matcher(each.name()).find()) {
                continue;
            }
            if (helm.run(Program.Call.in(scratch, each.templateArguments())).failed()) {
                out.println("Left out, since Helm does not render it: " + each.name());
            } else {
                cases.add(each);
            }
        }
        if (cases.isEmpty()) {
            throw new IllegalArgumentException("there is no case to measure in " + options.charts());
        }
        List<Tool> pintles = new ArrayList<>();
        for (Path jdk : options.jdks()) {
            pintles.add(Tool.pintle(options.launcher(), jdk, scratch));
        }
        out.println("Helm 4.2.0, " + Runtime.getRuntime().availableProcessors() + " processors, the library on JDK "
                + Runtime.version());
        return new Bench(
                new Tool("Helm", Programs.locate("helm"), Map.of()),
                pintles,
                cases,
                options.suiteFiles(),
                options.runs(),
                out);
    }

    Tool pintle() {
        return pintles.get(0);
    }

    /** Helm comes first. */
    List<Tool> tools() {
        return Stream.concat(Stream.of(helm), pintles.stream()).toList();
    }

    /** How often a command that takes seconds is run. */
    int longRuns() {
        return (runs + 2) / 3;
    }

    Bench withoutJvmCache() {
        return new Bench(helm, pintles.stream().map(Tool::withoutJvmCache).toList(), cases, suiteFiles, runs, out);
    }

    Bench withDaemon() {
        return new Bench(helm, pintles.stream().map(Tool::withDaemon).toList(), cases, suiteFiles, runs, out);
    }

    Table table(String title, String... headings) {
        return Table.start(out, title, List.of(headings));
    }
}
