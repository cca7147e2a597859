package dev.pintle.gotemplate;

import dev.pintle.gotemplate.internal.budget.Limit;
import dev.pintle.gotemplate.internal.budget.RaisedLimits;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Raises the limits that turn runaway input into an error. They hold for whatever Pintle does inside {@link #around}.
 * Immutable and thread-safe.
 *
 * <pre>{@code
 * Rendering rendering = Limits.standard().text(512).around(() -> chart.render(request));
 * }</pre>
 *
 * <p>A value below the standard one, or above the highest, is an {@link IllegalArgumentException}.
 */
public final class Limits {
    private final RaisedLimits scope;

    private Limits(RaisedLimits scope) {
        this.scope = scope;
    }

    /** The limits that hold outside {@link #around}. */
    public static Limits standard() {
        return new Limits(RaisedLimits.STANDARD);
    }

    /**
     * Reads {@code PINTLE_LIMITS}, such as {@code depth=200000,text=512}, whose names are those of this class's methods.
     * The error for a limit then tells the user to set that variable.
     *
     * @throws IllegalArgumentException if the variable is malformed
     */
    public static Limits fromEnvironment(Map<String, String> environment) {
        RaisedLimits scope = new RaisedLimits(Map.of(), true);
        for (String entry : environment.getOrDefault(RaisedLimits.VARIABLE, "").split(",", -1)) {
            try {
                scope = entry.isBlank() ? scope : withEntry(scope, entry);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "invalid \"" + entry.strip() + "\" in " + RaisedLimits.VARIABLE + ": " + e.getMessage(), e);
            }
        }
        return new Limits(scope);
    }

    private static RaisedLimits withEntry(RaisedLimits scope, String entry) {
        String[] keyAndValue = entry.split("=", 2);
        String value = keyAndValue.length == 2 ? keyAndValue[1].strip() : "";
        for (Limit limit : Limit.values()) {
            if (limit.key().equalsIgnoreCase(keyAndValue[0].strip())) {
                return scope.with(limit, value.matches("[0-9]{1,18}") ? Long.parseLong(value) : -1);
            }
        }
        throw new IllegalArgumentException("write NAME=NUMBER, where NAME is one of "
                + Arrays.stream(Limit.values()).map(Limit::key).collect(Collectors.joining(", ")));
    }

    /** Template calls, blocks and parentheses that are open at once: from 50,000 to 500,000. */
    public Limits depth(int levels) {
        return new Limits(scope.with(Limit.DEPTH, levels));
    }

    /** Nesting in YAML, JSON, a value or a template's text: from 10,000 to 200,000. */
    public Limits nesting(int levels) {
        return new Limits(scope.with(Limit.NESTING, levels));
    }

    /** The size of one string, and of a render's whole output: from 128 to 1,024 MiB. */
    public Limits text(int mebibytes) {
        return new Limits(scope.with(Limit.TEXT, mebibytes));
    }

    /** Items in one list, map, document or deep copy: from 5 million to 1,000 million. */
    public Limits items(int count) {
        return new Limits(scope.with(Limit.ITEMS, count));
    }

    /** Nested {@code include} calls of one template: from 1,001 to 500,000. */
    public Limits includes(int count) {
        return new Limits(scope.with(Limit.INCLUDES, count));
    }

    /** The size of a chart with all its subcharts unpacked: from 512 to 65,536 MiB. */
    public Limits chart(int mebibytes) {
        return new Limits(scope.with(Limit.CHART, mebibytes));
    }

    /** Runs the work on the calling thread. Until it ends, these limits hold there and on the threads that it starts. */
    public <T extends @Nullable Object> T around(Supplier<T> work) {
        return scope.around(work);
    }
}
