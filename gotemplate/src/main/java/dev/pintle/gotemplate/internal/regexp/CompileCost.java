package dev.pintle.gotemplate.internal.regexp;

import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import java.util.ArrayDeque;
import java.util.Deque;

/** What an expression will cost RE2/J to compile. Nothing can interrupt that, so one that would take seconds is refused. */
final class CompileCost {
    private static final int MAX_BYTES = 64 << 10;
    private static final int MAX_SIZE = 1_000_000;
    private static final int MAX_GROUPS = 1000;

    /** RE2/J's time to parse grows with the square of the length. */
    private static final int MAX_REWRITTEN_CHARS = 128 << 10;

    /** Each of a matcher's threads has the bounds of all groups, and those of so many take as much as an instruction. */
    private static final int GROUPS_PER_UNIT = 12;

    /** RE2/J folds the case of a range one rune at a time, up to this one. */
    private static final int LAST_FOLDED_RUNE = 0x1044F;

    /** So many folded runes take about as long as one instruction. */
    private static final int FOLDED_RUNES_PER_UNIT = 8;

    /** The instructions before each open group. */
    private final Deque<Long> beforeGroups = new ArrayDeque<>();

    private long instructions;
    private long ofLastItem;
    private long ranges;
    private int groups;
    private long foldedRunes;

    CompileCost(int bytes) {
        if (bytes > MAX_BYTES) {
            throw new LimitExceeded("the regular expression is longer than the limit of " + (MAX_BYTES >> 10) + " KiB");
        }
    }

    static void checkRewritten(String expression) {
        if (expression.length() > MAX_REWRITTEN_CHARS) {
            throw tooLarge();
        }
    }

    void item(int count) {
        ofLastItem = count;
        add(count);
    }

    void openGroup() {
        if (++groups > MAX_GROUPS) {
            throw new LimitExceeded("the regular expression has more groups than the limit of " + MAX_GROUPS);
        }
        beforeGroups.push(instructions);
        add(1);
    }

    void closeGroup() {
        add(1);
        ofLastItem = beforeGroups.isEmpty() ? 1 : instructions - beforeGroups.pop();
    }

    /** A count is unrolled, with a branch for each optional copy. */
    void repeat(int count) {
        long more = ofLastItem * Math.max(0, count - 1) + count;
        ofLastItem += more;
        add(more);
    }

    void range(int low, int high, boolean isFolded) {
        ranges++;
        foldedRunes += isFolded ? Math.max(0, Math.min(high, LAST_FOLDED_RUNE) - low) : 0;
        add(0);
    }

    /** A range is two numbers, which all copies of its class share. */
    int size() {
        return (int) (instructions + instructions * groups / GROUPS_PER_UNIT + ranges / 4);
    }

    private void add(long more) {
        instructions += more;
        if (instructions + 4 * ranges + foldedRunes / FOLDED_RUNES_PER_UNIT > MAX_SIZE) {
            throw tooLarge();
        }
    }

    private static LimitExceeded tooLarge() {
        return new LimitExceeded("the regular expression is too large, with its counts and classes written out");
    }
}
