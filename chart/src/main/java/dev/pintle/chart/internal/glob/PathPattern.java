package dev.pintle.chart.internal.glob;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A pattern of Go's {@code filepath.Match}, as in {@code .helmignore} and {@code --show-only}. */
public final class PathPattern {

    /** Matches one rune or, if it repeats, any number of them. */
    private record Step(IntPredicate matches, boolean repeats) {}

    private final List<Step> steps;

    private PathPattern(List<Step> steps) {
        this.steps = steps;
    }

    /** Null for a malformed pattern. */
    public static @Nullable PathPattern parse(String pattern) {
        Deque<Integer> rest =
                new ArrayDeque<>(Arrays.stream(GoString.runes(pattern)).boxed().toList());
        List<Step> steps = new ArrayList<>();
        while (!rest.isEmpty()) {
            Memory.tally(Memory.PER_SCALAR);
            int rune = rest.pop();
            IntPredicate matches =
                    switch (rune) {
                        case '*', '?' -> other -> other != '/';
                        case '[' -> characterClass(rest);
                        case '\\' -> rest.isEmpty() ? null : exactly(rest.pop());
                        default -> exactly(rune);
                    };
            if (matches == null) {
                return null;
            }
            steps.add(new Step(matches, rune == '*'));
        }
        return new PathPattern(steps);
    }

    private static IntPredicate exactly(int wanted) {
        return rune -> rune == wanted;
    }

    private static @Nullable IntPredicate characterClass(Deque<Integer> rest) {
        boolean negated = accept(rest, '^');
        BitSet members = new BitSet();
        do {
            int low = member(rest);
            int high = accept(rest, '-') ? member(rest) : low;
            if (low < 0 || high < 0) {
                return null;
            }
            members.set(low, Math.max(low, high + 1));
            Memory.tally(high / Byte.SIZE);
        } while (!accept(rest, ']'));
        return rune -> members.get(rune) != negated;
    }

    private static int member(Deque<Integer> rest) {
        boolean escaped = accept(rest, '\\');
        return rest.isEmpty() || (!escaped && (rest.element() == '-' || rest.element() == ']')) ? -1 : rest.pop();
    }

    private static boolean accept(Deque<Integer> rest, int expected) {
        return !rest.isEmpty() && rest.element() == expected && rest.pop() == expected;
    }

    public boolean matches(String path) {
        int[] runes = GoString.runes(path);
        // reached[i]: the steps so far can consume exactly the first i runes.
        boolean[] reached = new boolean[runes.length + 1];
        reached[0] = true;
        for (Step step : steps) {
            Budget.checkpoint();
            boolean[] next = new boolean[reached.length];
            for (int i = 0; i < next.length; i++) {
                boolean consumes = i > 0
                        && (step.repeats() ? next : reached)[i - 1]
                        && step.matches().test(runes[i - 1]);
                next[i] = consumes || (step.repeats() && reached[i]);
            }
            reached = next;
        }
        return reached[runes.length];
    }
}
