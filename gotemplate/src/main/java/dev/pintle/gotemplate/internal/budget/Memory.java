package dev.pintle.gotemplate.internal.budget;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells the running {@link MemoryAccount} of memory, in estimated bytes. Each method is a {@link Budget#checkpoint}, and
 * throws {@link LimitExceeded} if the total is too much. Outside {@link Budget#limited} nothing is counted.
 */
public final class Memory {
    /** A map's entry, without its key and value. */
    public static final int PER_ENTRY = 80;

    /** An empty map, and the table that its first entry brings. */
    public static final int PER_MAP = 176;

    public static final int PER_LIST = 64;
    public static final int PER_ITEM = 8;

    /** What a string, a number or a position takes besides its content. */
    public static final int PER_SCALAR = 40;

    /** A template's parsed form, for each token of its text. */
    public static final int PER_TOKEN = 100;

    private Memory() {}

    /** The caller is about to use this much at once, and to let go of it or return it. Calls do not add up. */
    public static void need(double bytes) {
        MemoryAccount account = account();
        if (account != null) {
            account.need(bytes);
        }
    }

    /** This much stays in use until the innermost {@link Budget#limited} returns. */
    public static void keep(double bytes) {
        MemoryAccount account = account();
        if (account != null) {
            account.keep(bytes);
        }
    }

    /** A list or a map has been made or has grown. That counts in a template function, and inside {@link #tallied}. */
    public static void tally(long bytes) {
        MemoryAccount account = account();
        if (account != null) {
            account.tally(bytes);
        }
    }

    /** As {@link Budget#limited}, for work whose lists and maps add up. They count until it returns. */
    public static <T> T tallied(Supplier<T> work) {
        return Budget.limited(() -> {
            requireNonNull(account()).startTallying();
            return work.get();
        });
    }

    static @Nullable MemoryAccount account() {
        if (Thread.currentThread() instanceof Worker<?> worker) {
            if (worker.isStopped) {
                Budget.checkpoint();
            }
            return worker.account;
        }
        return null;
    }
}
