package dev.pintle.benchmarks;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What one run of a command took and printed.
 *
 * @param peakBytes the largest resident size of its process
 */
record Usage(double seconds, long peakBytes, String output) {
    /** Each figure's own median, and the last run's output. */
    static Usage median(List<Usage> runs) {
        return new Usage(
                Statistics.median(runs.stream().mapToDouble(Usage::seconds)),
                (long) Statistics.median(runs.stream().mapToDouble(Usage::peakBytes)),
                runs.get(runs.size() - 1).output());
    }

    /** The median of each command. They take turns, so that a slow spell of the machine falls on all of them. */
    static List<Usage> inTurns(int runs, List<Supplier<Usage>> commands) {
        List<List<Usage>> rounds = Stream.generate(
                        () -> commands.stream().map(Supplier::get).toList())
                .limit(runs)
                .toList();
        return IntStream.range(0, commands.size())
                .mapToObj(command ->
                        median(rounds.stream().map(round -> round.get(command)).toList()))
                .toList();
    }

    /** The factors of time and of memory, for a table's cell. */
    String relativeTo(Usage other) {
        return Table.ratio(seconds / other.seconds) + ", " + Table.ratio((double) peakBytes / (double) other.peakBytes);
    }

    /** For a table's cell. */
    @Override
    public String toString() {
        return Table.time(seconds) + ", " + Table.memory((double) peakBytes);
    }
}
