package dev.pintle.gotemplate.internal.value;

import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.value.Typed.Complex;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What holds for every value: its type, its truth, deep equality and deep copies. */
public final class GoValues {
    private GoValues() {}

    public static GoType typeOf(@Nullable Object value) {
        if (value instanceof String) {
            return GoType.STRING;
        } else if (value instanceof Typed typed) {
            return typed.type();
        } else if (value instanceof Boolean) {
            return GoType.BOOL;
        } else if (value instanceof Double) {
            return GoType.FLOAT64;
        } else if (value == null) {
            return GoType.NIL;
        }
        throw new IllegalArgumentException("not a Go value: " + value.getClass());
    }

    public static Kind kindOf(@Nullable Object value) {
        return typeOf(value).kind();
    }

    /** The truth that {@code if} sees, and the opposite of Sprig's {@code empty}. */
    public static boolean isTrue(@Nullable Object value) {
        if (value instanceof Boolean bool) {
            return bool;
        } else if (value instanceof String string) {
            return !string.isEmpty();
        } else if (value instanceof Dict dict) {
            return dict.size() > 0;
        } else if (value instanceof Slice slice) {
            return slice.size() > 0;
        } else if (value instanceof Double number) {
            return number != 0;
        } else if (value instanceof Int integer) {
            return integer.value() != 0;
        } else if (value instanceof Complex complex) {
            return complex.real() != 0 || complex.imaginary() != 0;
        }
        return value != null;
    }

    /** Nil itself, a nil map or a nil slice. */
    public static boolean isNil(@Nullable Object value) {
        return value == null
                || (value instanceof Dict dict && dict.isNil())
                || (value instanceof Slice slice && slice.isNil());
    }

    /** The result of the value's {@code String} method, if its type has one. */
    public static @Nullable String stringMethod(@Nullable Object value) {
        if (value instanceof Int integer && integer.stringer() != null) {
            return integer.stringer().apply(integer.value());
        }
        return value instanceof Struct struct ? struct.string() : null;
    }

    /** Go's {@code reflect.DeepEqual}: the types must match too. */
    public static boolean deepEqual(@Nullable Object a, @Nullable Object b) {
        return deepEqual(a, b, 0);
    }

    private static boolean deepEqual(@Nullable Object a, @Nullable Object b, int depth) {
        Budget.checkNesting(depth);
        if (typeOf(a) != typeOf(b) || isNil(a) != isNil(b)) {
            return false;
        } else if (a instanceof Dict x && b instanceof Dict y) {
            return x.isSameMapAs(y) || sameEntries(x, y, depth + 1);
        } else if (a instanceof Slice x && b instanceof Slice y) {
            return x == y || sameItems(x.items(), y.items(), depth + 1);
        } else if (a instanceof Struct x && b instanceof Struct y) {
            return sameItems(fieldValues(x), fieldValues(y), depth + 1);
        } else if (a instanceof Double x && b instanceof Double y) {
            return x.doubleValue() == y.doubleValue();
        } else if (a instanceof Int x && b instanceof Int y) {
            return x.value() == y.value();
        }
        return Objects.equals(a, b);
    }

    private static List<Object> fieldValues(Struct struct) {
        return struct.fields().stream().map(Struct.Field::value).toList();
    }

    private static boolean sameEntries(Dict a, Dict b, int depth) {
        Budget.checkInterrupt();
        return a.size() == b.size()
                && a.keys().stream().allMatch(key -> b.has(key) && deepEqual(a.get(key), b.get(key), depth));
    }

    private static boolean sameItems(List<?> a, List<?> b, int depth) {
        Budget.checkInterrupt();
        boolean same = a.size() == b.size();
        for (int i = 0; same && i < a.size(); i++) {
            same = deepEqual(a.get(i), b.get(i), depth);
        }
        return same;
    }

    public static @Nullable Object deepCopy(@Nullable Object value) {
        return new Copier().copy(value, 0);
    }

    public static Dict deepCopyOf(Dict dict) {
        return (Dict) requireNonNull(deepCopy(dict));
    }

    /** Counts what it makes, because a value that holds another twice over doubles at each level. */
    private static final class Copier {
        private long copied;

        @Nullable
        Object copy(@Nullable Object value, int depth) {
            if (value instanceof Dict dict && !dict.isNil()) {
                count(dict.size(), depth);
                Dict copy = dict.shallowCopy();
                for (Map.Entry<String, Dict.Entry> slot : copy.entries()) {
                    Dict.Entry entry = slot.getValue();
                    if (entry.value() instanceof Dict || entry.value() instanceof Slice) {
                        slot.setValue(new Dict.Entry(copy(entry.value(), depth + 1), entry.origin()));
                    }
                }
                return copy;
            } else if (value instanceof Slice slice && !slice.isNil() && slice.bytes() == null) {
                count(slice.size(), depth);
                List<@Nullable Object> items = new ArrayList<>(slice.size());
                for (Object item : slice.items()) {
                    items.add(copy(item, depth + 1));
                }
                return Slice.of(slice.type(), items);
            }
            return value;
        }

        private void count(int size, int depth) {
            copied += size;
            Budget.checkSize((double) copied);
            Budget.checkNesting(depth);
        }
    }
}
