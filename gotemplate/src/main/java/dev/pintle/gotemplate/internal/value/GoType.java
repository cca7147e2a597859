package dev.pintle.gotemplate.internal.value;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A Go type, under the name that {@code typeOf} prints. Types are constants and compare by identity. */
public final class GoType {
    public static final GoType NIL = of("<nil>", Kind.INVALID);
    public static final GoType ANY = of("interface {}", Kind.INTERFACE);
    public static final GoType BOOL = of("bool", Kind.BOOL);
    public static final GoType STRING = of("string", Kind.STRING);
    public static final GoType INT = of("int", Kind.INT);
    public static final GoType INT64 = of("int64", Kind.INT64);
    public static final GoType UINT8 = of("uint8", Kind.UINT8);
    public static final GoType UINT32 = of("uint32", Kind.UINT32);
    public static final GoType UINT64 = of("uint64", Kind.UINT64);
    public static final GoType FLOAT64 = of("float64", Kind.FLOAT64);
    public static final GoType COMPLEX128 = of("complex128", Kind.COMPLEX128);
    public static final GoType LIST = sliceOf(ANY);
    public static final GoType STRINGS = sliceOf(STRING);
    public static final GoType INTS = sliceOf(INT);
    public static final GoType BYTES = sliceOf(UINT8);
    public static final GoType DICT = mapOf(ANY);
    public static final GoType STRING_MAP = mapOf(STRING);

    private final String name;
    private final Kind kind;
    private final @Nullable GoType element;

    private GoType(String name, Kind kind, @Nullable GoType element) {
        this.name = name;
        this.kind = kind;
        this.element = element;
    }

    public static GoType of(String name, Kind kind) {
        return new GoType(name, kind, null);
    }

    public static GoType sliceOf(GoType element) {
        return new GoType("[]" + element, Kind.SLICE, element);
    }

    public static GoType mapOf(GoType element) {
        return new GoType("map[string]" + element, Kind.MAP, element);
    }

    /** A new type with the same structure, as {@code type Values map[string]any} declares. */
    public GoType named(String newName) {
        return new GoType(newName, kind, element);
    }

    public Kind kind() {
        return kind;
    }

    /** What a map or slice holds. */
    public GoType element() {
        return requireNonNull(element);
    }

    /** What a map of this element type gives for a missing key. */
    public @Nullable Object zero() {
        return switch (kind) {
            case STRING -> "";
            case SLICE -> Slice.nil(this);
            case MAP -> Dict.nil(this);
            default -> null;
        };
    }

    @Override
    public String toString() {
        return name;
    }
}
