package dev.pintle.gotemplate.internal.value;

import dev.pintle.gotemplate.internal.text.Numbers;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * An integer of any Go type.
 *
 * @param value the bits, to be read as unsigned where the type is
 * @param stringer the {@code String} method of a named type such as {@code time.Duration}
 */
public record Int(GoType type, long value, @Nullable LongFunction<String> stringer) implements Typed {
    public static Int of(long value) {
        return of(GoType.INT, value);
    }

    public static Int of(GoType type, long value) {
        return new Int(type, value, null);
    }

    public static Int int64(long value) {
        return of(GoType.INT64, value);
    }

    /** An integer in Go's syntax, as an {@code int} or else a {@code uint64}. Null if it is malformed or fits neither. */
    public static @Nullable Int parse(String text) {
        Long signed = Numbers.parseInt(text, Numbers.BY_PREFIX);
        Long bits = signed != null ? signed : Numbers.parseUnsigned(text, Numbers.BY_PREFIX);
        return bits == null ? null : of(signed != null ? GoType.INT : GoType.UINT64, bits);
    }

    public boolean isNegative() {
        return value < 0 && !type.kind().isUnsigned();
    }

    public String decimal() {
        return isNegative() ? Long.toString(value) : Long.toUnsignedString(value);
    }

    public double toDouble() {
        return value < 0 && !isNegative() ? Double.parseDouble(decimal()) : (double) value;
    }

    // Written out for the sake of start-up: see docs/performance.md.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Int that
                && value == that.value
                && type.equals(that.type)
                && Objects.equals(stringer, that.stringer);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(value);
    }
}
