package dev.pintle.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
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

    /** Helm's output can depend on Go's random map order, so a difference counts only if it is steady. */
    private static final int RETRIES = 12;

    private final Program pintle;
    private final Program helm = Programs.helm();
    private final Function<List<S>, Job> toJob;
    private final List<String> differences = new ArrayList<>();

    /** The function puts any number of inputs into one job. */
    public Differential(Program pintle, Function<List<S>, Job> toJob) {
        this.pintle = pintle;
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
        boolean same = ours.failed() == theirs.failed()
                && ours.out().equals(theirs.out())
                && !ours.err().contains("a fault in Pintle");
        if (inputs.size() > 1 && (!same || ours.failed())) {
            compare(inputs.subList(0, inputs.size() / 2));
            compare(inputs.subList(inputs.size() / 2, inputs.size()));
        } else if (!same
                && IntStream.range(0, RETRIES)
                        .allMatch(i -> job.runWith(helm).out().equals(theirs.out()))) {
            differences.add(
                    inputs.get(0) + "\n  Helm:   " + describe(theirs, ours) + "\n  Pintle: " + describe(ours, theirs));
        }
    }

    private static String describe(Program.Result result, Program.Result other) {
        if (result.failed() || result.out().contains("#=")) {
            return result.failed() ? Snippets.reason(result) : Snippets.output(result);
        }
        return result.text()
                .lines()
                .filter(line -> !other.text().contains(line))
                .findFirst()
                .orElse("fewer lines");
    }
}
