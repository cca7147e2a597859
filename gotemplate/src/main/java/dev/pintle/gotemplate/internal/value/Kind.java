package dev.pintle.gotemplate.internal.value;

import java.util.Locale;

/** The kinds of Go's {@code reflect} that a template can meet. */
public enum Kind {
    INVALID,
    BOOL,
    INT,
    INT64,
    UINT8,
    UINT32,
    UINT64,
    FLOAT64,
    COMPLEX128,
    STRING,
    SLICE,
    MAP,
    STRUCT,
    PTR,
    INTERFACE;

    public boolean isUnsigned() {
        return this == UINT8 || this == UINT32 || this == UINT64;
    }

    public boolean isInteger() {
        return this == INT || this == INT64 || isUnsigned();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
