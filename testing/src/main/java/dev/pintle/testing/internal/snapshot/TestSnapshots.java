package dev.pintle.testing.internal.snapshot;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The snapshots that one test takes, numbered from 1 in the order of taking. Not thread-safe. */
public final class TestSnapshots {
    private final Map<Integer, String> stored;
    private final boolean isUpdating;
    private final List<String> taken = new ArrayList<>();
    private int failed;

    TestSnapshots(Map<Integer, String> stored, boolean isUpdating) {
        this.stored = stored;
        this.isUpdating = isUpdating;
    }

    /** Takes a snapshot, and returns the text that it has to equal. One that is new or being updated has to equal itself. */
    public String take(String text) {
        taken.add(text);
        return isUpdating ? text : stored.getOrDefault(taken.size(), text);
    }

    /** Those that the file does not have yet. */
    public Stream<String> added() {
        return IntStream.range(0, taken.size())
                .filter(i -> !stored.containsKey(i + 1))
                .mapToObj(taken::get);
    }

    /** Forgets all that were taken, so that none is written. */
    public void discard() {
        taken.clear();
        failed = 0;
    }

    /** Notes that the last one failed. */
    public void countFailure() {
        failed++;
    }

    public int total() {
        return taken.size();
    }

    public int failed() {
        return failed;
    }

    public List<String> taken() {
        return taken;
    }
}
