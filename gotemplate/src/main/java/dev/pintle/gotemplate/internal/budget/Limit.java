package dev.pintle.gotemplate.internal.budget;

import java.util.Locale;

/** The limits on sizes that can be raised and lowered. */
public enum Limit {
    /** Template calls, control structures and parentheses that are open at once while rendering. */
    DEPTH(50_000, 500_000),
    /** Levels of nesting in a document, a value or the text of a template. Go's parsers stop here too. */
    NESTING(10_000, 200_000),
    /** The mebibytes of one string, and of all of a render's output. */
    TEXT(128, 1024),
    /** The length of one list or map, and the number of values in one deep copy. */
    ITEMS(5_000_000, 1_000_000_000),
    /** Open {@code include} calls of one template. Helm stops here too. */
    INCLUDES(1001, 500_000),
    /** The mebibytes of a chart with all its subcharts unpacked. */
    CHART(512, 65_536),
    /** The mebibytes that one load or render uses in all, as its {@link MemoryAccount} estimates them. */
    MEMORY(512, 1_048_576);

    public final int standard;

    /** What a Java string, a list or a thread's stack can still hold. */
    public final int highest;

    Limit(int standard, int highest) {
        this.standard = standard;
        this.highest = highest;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The value on this thread. */
    public int current() {
        return LimitSettings.current().valueOf(this);
    }

    /** It is also a {@link Budget#checkpoint}. */
    public boolean isPassedBy(double amount) {
        Budget.checkpoint();
        return amount > current() && Budget.mayThrow();
    }

    /** Adds how to raise this limit. */
    public String explained(String problem) {
        int next = (int) Math.min(highest, 2L * current());
        return next == current()
                ? problem
                : problem + " (" + LimitSettings.current().advice(this, next) + ")";
    }

    public LimitExceeded exceeded(String problem) {
        return new LimitExceeded(explained(problem));
    }
}
