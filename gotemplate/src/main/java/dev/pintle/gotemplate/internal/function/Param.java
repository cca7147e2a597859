package dev.pintle.gotemplate.internal.function;

import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Kind;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Go type of a parameter, and the Java type in which a function receives it. */
public final class Param<T extends @Nullable Object> {
    public static final Param<@Nullable Object> ANY = new Param<>(GoType.ANY, value -> value);
    public static final Param<String> STRING = of(GoType.STRING, String.class);
    public static final Param<Boolean> BOOL = of(GoType.BOOL, Boolean.class);
    public static final Param<Long> INT = integer(GoType.INT);
    public static final Param<Double> FLOAT = of(GoType.FLOAT64, Double.class);
    public static final Param<Dict> DICT = new Param<>(GoType.DICT, value -> ((Dict) value).as(GoType.DICT));

    private final GoType type;
    private final Function<Object, T> unwrap;

    private Param(GoType type, Function<Object, T> unwrap) {
        this.type = type;
        this.unwrap = unwrap;
    }

    public static <T> Param<T> of(GoType type, Class<T> javaType) {
        return new Param<>(type, javaType::cast);
    }

    public static Param<Long> integer(GoType type) {
        return new Param<>(type, value -> ((Int) value).value());
    }

    public GoType type() {
        return type;
    }

    /** Go's assignability: the same type, or a named map where the plain one is wanted. */
    public boolean accepts(Object value) {
        return type == GoType.ANY
                || GoValues.typeOf(value) == type
                || (type == GoType.DICT
                        && value instanceof Dict dict
                        && dict.type().element() == GoType.ANY);
    }

    public boolean acceptsNil() {
        return type == GoType.ANY || type.kind() == Kind.MAP || type.kind() == Kind.SLICE;
    }

    T unwrap(@Nullable Object value) {
        return unwrap.apply(value);
    }
}
