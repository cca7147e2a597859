package dev.pintle.gotemplate.internal.value;

import org.jspecify.annotations.Nullable;

/** The rules of {@code eq} and {@code lt}: integers of any size compare, but never with a float. */
public final class Comparison {
    private Comparison() {}

    public static boolean equal(@Nullable Object a, @Nullable Object b) {
        if (a instanceof String x && b instanceof String y) {
            return x.equals(y);
        } else if (a instanceof Int x && b instanceof Int y) {
            return compare(x, y) == 0;
        } else if (a == null || b == null) {
            return GoValues.isNil(a) && GoValues.isNil(b);
        } else if (GoValues.kindOf(a) != GoValues.kindOf(b)) {
            throw isBasic(a) || isBasic(b) ? incompatible(a, b) : notComparable(a, b);
        } else if (GoValues.isNil(a) || GoValues.isNil(b)) {
            return GoValues.isNil(a) == GoValues.isNil(b);
        } else if (b instanceof Dict || b instanceof Slice) {
            throw notComparable(a, b);
        }
        return GoValues.kindOf(a) == Kind.PTR ? a == b : GoValues.deepEqual(a, b);
    }

    public static boolean less(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Int x && b instanceof Int y) {
            return compare(x, y) < 0;
        } else if (a instanceof Double x && b instanceof Double y) {
            return x < y;
        } else if (a instanceof String x && b instanceof String y) {
            return x.compareTo(y) < 0;
        } else if (isBasic(a) && isBasic(b) && GoValues.kindOf(a) != GoValues.kindOf(b)) {
            throw incompatible(a, b);
        }
        throw new GoError("invalid type for comparison");
    }

    private static int compare(Int a, Int b) {
        if (a.isNegative() != b.isNegative()) {
            return a.isNegative() ? -1 : 1;
        }
        return Long.compareUnsigned(a.value(), b.value());
    }

    private static boolean isBasic(@Nullable Object value) {
        return value != null && !(value instanceof Dict || value instanceof Slice || value instanceof Struct);
    }

    private static GoError incompatible(@Nullable Object a, @Nullable Object b) {
        return new GoError("incompatible types for comparison: " + GoValues.typeOf(a) + " and " + GoValues.typeOf(b));
    }

    /** Go prints both values here; they may be secrets, and the types say enough. */
    private static GoError notComparable(Object a, Object b) {
        return new GoError("non-comparable types " + GoValues.typeOf(a) + " and " + GoValues.typeOf(b));
    }
}
