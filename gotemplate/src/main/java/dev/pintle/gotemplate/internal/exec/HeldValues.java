package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.budget.MemoryAccount;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Tells a render's {@link MemoryAccount} what its templates make, and knows what they can still reach. */
final class HeldValues {
    /** A function may copy its text to bytes, encode those, and copy the result. One that needs more says so itself. */
    private static final int COPIES_IN_A_CALL = 4;

    private static final int LONG_TEXT = 64 << 10;

    /** Functions that only look at a text, or pass it on. */
    private static final Set<String> COPYING_NOTHING = Set.of(
            "len eq ne not empty default required ternary coalesce contains hasPrefix hasSuffix list dict set append include"
                    .split(" ", -1));

    /** A builder has room for twice its text, and is copied when it grows and when it is finished. */
    private static final int COPIES_OF_OUTPUT = 3;

    /** Variables, arguments of unfinished calls, subjects of open blocks and running {@code tpl} texts. */
    private final List<@Nullable Object> roots = new ArrayList<>();

    private final LongSupplier unfinishedOutput;
    private final MemoryAccount account;

    HeldValues(LongSupplier unfinishedOutput) {
        this.unfinishedOutput = unfinishedOutput;
        this.account = MemoryAccount.forTemplates(this::count);
    }

    /** Until the matching {@link #release}. */
    void hold(@Nullable Object root) {
        roots.add(root);
    }

    void release() {
        roots.remove(roots.size() - 1);
    }

    /** Before a function runs. Returns the length of the longest text among its arguments. */
    long calling(String function, @Nullable Object[] arguments) {
        long longest = 0;
        for (Object argument : arguments) {
            if (argument instanceof String text) {
                longest = Math.max(longest, text.length());
            }
        }
        if (longest < LONG_TEXT || !COPYING_NOTHING.contains(function)) {
            Memory.need((double) longest * COPIES_IN_A_CALL);
        }
        return longest;
    }

    /** Lists and maps have tallied themselves, but not the texts and numbers that the function made for them. */
    void returned(@Nullable Object result, long longestArgument) {
        if (result instanceof Struct && longestArgument > ValueSizes.PER_STRUCT) {
            // A count cannot look into it, since that would make a certificate's key.
            Memory.keep((double) longestArgument * COPIES_IN_A_CALL);
        }
        boolean hasTallied = result instanceof Dict || (result instanceof Slice list && list.whole() == null);
        made(result, hasTallied ? account.peak() : ValueSizes.own(result));
    }

    void made(@Nullable Object value) {
        made(value, ValueSizes.own(value));
    }

    private void made(@Nullable Object value, long bytes) {
        hold(value);
        account.made(bytes);
        release();
    }

    void wrote(String text) {
        account.made((long) text.length() * COPIES_OF_OUTPUT);
    }

    /** Before the output grows by this text, which may be reachable from nowhere else. */
    void willWrite(String text) {
        Memory.need((1.0 + COPIES_OF_OUTPUT) * text.length());
    }

    private long count() {
        return ValueSizes.reachableFrom(roots) + unfinishedOutput.getAsLong() * COPIES_OF_OUTPUT;
    }
}
