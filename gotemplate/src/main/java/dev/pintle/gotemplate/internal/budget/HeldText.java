package dev.pintle.gotemplate.internal.budget;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Estimates what the open calls of one render keep in memory, as the largest result made at each depth. A recursion
 * that passes on an ever longer string fills the memory long before that one string is too long.
 */
public final class HeldText {
    /** Smaller results cannot add up to much, even at the greatest depth. */
    private static final int NOTABLE_BYTES = 1024;

    private record Level(int depth, long largest, long total) {}

    private final Deque<Level> levels = new ArrayDeque<>();

    public void made(int depth, @Nullable Object result) {
        long bytes = result instanceof String text ? text.length() : 0;
        if (bytes < NOTABLE_BYTES) {
            return;
        }
        long largest = bytes;
        while (!levels.isEmpty() && levels.getLast().depth >= depth) {
            Level ended = levels.removeLast();
            largest = ended.depth == depth ? Math.max(largest, ended.largest) : largest;
        }
        long total = largest + (levels.isEmpty() ? 0 : levels.getLast().total);
        levels.addLast(new Level(depth, largest, total));
        if (!Budget.allowsBytes((double) total)) {
            throw Limit.TEXT.exceeded("nested calls hold more text than the limit of " + Limit.TEXT.current() + " MiB");
        }
    }
}
