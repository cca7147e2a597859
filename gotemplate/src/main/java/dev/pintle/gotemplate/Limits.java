package dev.pintle.gotemplate;

import dev.pintle.gotemplate.internal.budget.Limit;
import dev.pintle.gotemplate.internal.budget.LimitSettings;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Raises or lowers the limits that turn runaway input into an error. They hold for the chart or the request that they
 * are given to, or for whatever Pintle does inside {@link #around}. Immutable and thread-safe.
 *
 * <pre>{@code
 * Rendering rendering = Limits.standard().text(512).around(() -> chart.render(request));
 * }</pre>
 *
 * <p>A value below 1, or above the highest, is an {@link IllegalArgumentException}.
 */
public final class Limits {
    private static final String TIME = "time";

    private final LimitSettings scope;

    private Limits(LimitSettings scope) {
        this.scope = scope;
    }

    /** The limits that hold outside {@link #around}. */
    public static Limits standard() {
        return new Limits(LimitSettings.STANDARD);
    }

    /** Lower limits that real charts stay well within: 30 seconds and 128 MiB of memory, among others. */
    public static Limits untrusted() {
        return standard()
                .time(Duration.ofSeconds(30))
                .memory(128)
                .text(16)
                .items(1_000_000)
                .depth(10_000)
                .nesting(1000)
                .chart(32);
    }

    /**
     * Reads {@code PINTLE_LIMITS}, such as {@code depth=200000,text=512}, whose names are those of this class's methods.
     * Its {@code time} is in seconds.
     * The error for a limit then tells the user to set that variable.
     *
     * @throws IllegalArgumentException if the variable is malformed
     */
    public static Limits fromEnvironment(Map<String, String> environment) {
        LimitSettings scope = LimitSettings.FROM_VARIABLE;
        for (String entry : environment.getOrDefault(LimitSettings.VARIABLE, "").split(",", -1)) {
            try {
                scope = entry.isBlank() ? scope : withEntry(scope, entry);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "invalid \"" + entry.strip() + "\" in " + LimitSettings.VARIABLE + ": " + e.getMessage(), e);
            }
        }
        return new Limits(scope);
    }

    private static LimitSettings withEntry(LimitSettings scope, String entry) {
        String[] keyAndValue = entry.split("=", 2);
        String value = keyAndValue.length == 2 ? keyAndValue[1].strip() : "";
        long number = value.matches("[0-9]{1,18}") ? Long.parseLong(value) : -1;
        if (TIME.equalsIgnoreCase(keyAndValue[0].strip())) {
            return scope.withTime(Duration.ofSeconds(number));
        }
        for (Limit limit : Limit.values()) {
            if (limit.key().equalsIgnoreCase(keyAndValue[0].strip())) {
                return scope.with(limit, number);
            }
        }
        throw new IllegalArgumentException("write NAME=NUMBER, where NAME is one of "
                + Arrays.stream(Limit.values()).map(Limit::key).collect(Collectors.joining(", ")) + ", " + TIME);
    }

    /** Template calls, blocks and parentheses that are open at once: 50,000 unless set, and at most 500,000. */
    public Limits depth(int levels) {
        return new Limits(scope.with(Limit.DEPTH, levels));
    }

    /** Nesting in YAML, JSON, a value or a template's text: 10,000 unless set, and at most 200,000. */
    public Limits nesting(int levels) {
        return new Limits(scope.with(Limit.NESTING, levels));
    }

    /** The size of one string, and of a render's whole output: 128 MiB unless set, and at most 1,024. */
    public Limits text(int mebibytes) {
        return new Limits(scope.with(Limit.TEXT, mebibytes));
    }

    /** Items in one list, map, document or deep copy: 5 million unless set, and at most 1,000 million. */
    public Limits items(int count) {
        return new Limits(scope.with(Limit.ITEMS, count));
    }

    /** Nested {@code include} calls of one template: 1,001 unless set, and at most 500,000. */
    public Limits includes(int count) {
        return new Limits(scope.with(Limit.INCLUDES, count));
    }

    /** The size of a chart with all its subcharts unpacked: 512 MiB unless set, and at most 65,536. */
    public Limits chart(int mebibytes) {
        return new Limits(scope.with(Limit.CHART, mebibytes));
    }

    /**
     * The estimated memory of one load or render in all. Unless set, it is 512 MiB, and grows with a raised {@link #text} or
     * {@link #items}. Whatever it says, all that run at once stay within a share of Java's heap.
     */
    public Limits memory(int mebibytes) {
        return new Limits(scope.with(Limit.MEMORY, mebibytes));
    }

    /** How long one load, render or lint may take, with its lookups and its post-renderer: at most a day. Unless set, there is no limit. */
    public Limits time(Duration longest) {
        return new Limits(scope.withTime(longest));
    }

    /** Runs the work on the calling thread. Until it ends, these limits hold there and on the threads that it starts. */
    public <T extends @Nullable Object> T around(Supplier<T> work) {
        return scope.around(work);
    }
}
