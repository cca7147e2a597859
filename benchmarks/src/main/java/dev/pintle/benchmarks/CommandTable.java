package dev.pintle.benchmarks;

import dev.pintle.testbed.Program;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A row for each command and each Pintle, beside Helm. Usages come in the order of {@link Bench#tools}. */
final class CommandTable {
    /** Pintle's time and memory, as multiples of Helm's. */
    record Share(double time, double memory, Usage pintle) {}

    record Target(String words, Predicate<Share> isMet) {
        static final Target NONE = new Target("", share -> true);

        static Target time(double most) {
            return new Target(Table.ratio(most) + " the time", share -> share.time() <= most);
        }

        Target andMemory(double most) {
            return and(Table.ratio(most) + " the memory", share -> share.memory() <= most);
        }

        Target andBytes(double most) {
            return and(Table.memory(most), share -> share.pintle().peakBytes() < most);
        }

        private Target and(String more, Predicate<Share> isAlsoMet) {
            return new Target(words + ", " + more, isMet.and(isAlsoMet));
        }
    }

    private final List<Tool> tools;
    private final Table table;

    CommandTable(Bench bench, String title) {
        this.tools = bench.tools();
        this.table = bench.table(title, "Command", "On", "Helm", "Pintle", "Time", "Memory", "Target");
    }

    /** Measures a command that can be repeated, and that all the tools must answer alike. */
    List<Usage> measure(String command, int runs, Function<Tool, Program.Call> call, Target target) {
        List<Usage> usages = Usage.inTurns(
                runs,
                tools.stream()
                        .<Supplier<Usage>>map(tool -> () -> tool.measure(call.apply(tool)))
                        .toList());
        Usage helm = usages.get(0);
        // A chart that makes up passwords differs from itself.
        if (usages.stream().anyMatch(usage -> !usage.output().equals(helm.output()))
                && tools.get(0).measure(call.apply(tools.get(0))).output().equals(helm.output())) {
            throw new IllegalStateException(command + ": Pintle's output is not Helm's");
        }
        add(command, usages, target);
        return usages;
    }

    void add(String command, List<Usage> usages, Target target) {
        Usage helm = usages.get(0);
        for (int tool = 1; tool < usages.size(); tool++) {
            Usage pintle = usages.get(tool);
            Share share = new Share(
                    pintle.seconds() / helm.seconds(), (double) pintle.peakBytes() / (double) helm.peakBytes(), pintle);
            table.row(
                    command,
                    tools.get(tool).name(),
                    helm.toString(),
                    pintle.toString(),
                    Table.ratio(share.time()),
                    Table.ratio(share.memory()),
                    tool > 1 || target.equals(Target.NONE)
                            ? ""
                            : Table.verdict(target.words(), target.isMet().test(share)));
        }
    }

    /** The factors from one size of a job to another. */
    void addGrowth(String command, List<Usage> small, List<Usage> large) {
        for (int tool = 1; tool < small.size(); tool++) {
            table.row(
                    command,
                    tools.get(tool).name(),
                    large.get(0).relativeTo(small.get(0)),
                    large.get(tool).relativeTo(small.get(tool)),
                    "",
                    "",
                    "");
        }
    }
}
