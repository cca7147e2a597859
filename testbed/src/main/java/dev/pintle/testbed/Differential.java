package dev.pintle.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs generated inputs through Pintle and Helm, many to each Helm call. {@code -Dpintle.seed} picks other inputs, and
 * {@code -Dpintle.scale} multiplies their number.
 */
public final class Differential<S> {
    private static final int MOST_SHOWN = 12;

    /** Helm's output can depend on Go's random map order. It gets this many more runs to give Pintle's result. */
    private static final int RETRIES = 100;

    private final Program pintle;
    private final Program helm;
    private final Function<List<S>, Job> toJob;
    private final List<String> differences = new ArrayList<>();

    /** The function puts any number of inputs into one job. */
    public Differential(Program pintle, Function<List<S>, Job> toJob) {
        this(pintle, Programs.helm(), toJob);
    }

    Differential(Program pintle, Program helm, Function<List<S>, Job> toJob) {
        this.pintle = pintle;
        this.helm = helm;
        this.toJob = toJob;
    }

    /** Both must print the same bytes, or both must fail. */
    public void check(int count, int perCall, Function<Random, S> generator) {
        long seed = Long.getLong("pintle.seed", 1);
        Random random = new Random(seed);
        List<S> inputs = Stream.generate(() -> generator.apply(random))
                .limit(Math.round(count * Double.parseDouble(System.getProperty("pintle.scale", "1"))))
                .toList();
        List<S> accepted = new ArrayList<>();
        for (S input : inputs) {
            if (!toJob.apply(List.of(input)).runWith(pintle).failed()) {
                accepted.add(input);
            } else {
                compare(List.of(input));
            }
        }
        for (int i = 0; i < accepted.size(); i += perCall) {
            compare(accepted.subList(i, Math.min(i + perCall, accepted.size())));
        }
        assertThat(String.join("\n\n", differences))
                .as("differences from Helm with seed %d", seed)
                .isEmpty();
        assertThat(accepted.size()).as("inputs that render").isGreaterThan(inputs.size() / 2);
    }

    private void compare(List<S> inputs) {
        if (differences.size() >= MOST_SHOWN) {
            return;
        }
        Job job = toJob.apply(inputs);
        Program.Result ours = job.runWith(pintle);
        Program.Result theirs = job.runWith(helm);
        boolean same = agree(ours, theirs);
        int known = differences.size();
        if (inputs.size() > 1 && (!same || ours.failed())) {
            compare(inputs.subList(0, inputs.size() / 2));
            compare(inputs.subList(inputs.size() / 2, inputs.size()));
        }
        if (same || differences.size() > known) {
            return;
        }
        if (inputs.size() == 1 && reruns(job).noneMatch(rerun -> agree(ours, rerun))) {
            differences.add(
                    inputs.get(0) + "\n  Helm:   " + describe(theirs, ours) + "\n  Pintle: " + describe(ours, theirs));
        } else if (inputs.size() > 1 && !helmGivesEachLine(job, ours)) {
            differences.add("only together: " + inputs + "\n  Helm:   " + firstDifference(theirs, ours) + "\n  Pintle: "
                    + firstDifference(ours, theirs));
        }
    }

    private static boolean agree(Program.Result ours, Program.Result theirs) {
        return endAlike(ours, theirs) && ours.out().equals(theirs.out());
    }

    private static boolean endAlike(Program.Result ours, Program.Result theirs) {
        return ours.failed() == theirs.failed() && !ours.err().contains("a fault in Pintle");
    }

    private Stream<Program.Result> reruns(Job job) {
        return Stream.generate(() -> job.runWith(helm)).limit(RETRIES);
    }

    /** Several inputs of a batch may vary, and no one run is likely to match them all. So each line is matched alone. */
    private boolean helmGivesEachLine(Job job, Program.Result ours) {
        String[] lines = ours.out().split("\n", -1);
        BitSet given = new BitSet();
        for (int run = 0; run < RETRIES && given.cardinality() < lines.length; run++) {
            Program.Result theirs = job.runWith(helm);
            String[] theirLines = theirs.out().split("\n", -1);
            if (endAlike(ours, theirs) && theirLines.length == lines.length) {
                IntStream.range(0, lines.length)
                        .filter(i -> lines[i].equals(theirLines[i]))
                        .forEach(given::set);
            }
        }
        return given.cardinality() == lines.length;
    }

    private static String describe(Program.Result result, Program.Result other) {
        return !result.failed() && result.out().contains("#=")
                ? Snippets.output(result)
                : firstDifference(result, other);
    }

    private static String firstDifference(Program.Result result, Program.Result other) {
        if (result.failed()) {
            return Snippets.reason(result);
        }
        return result.text()
                .lines()
                .filter(line -> !other.text().contains(line))
                .findFirst()
                .orElse("fewer lines");
    }
}
