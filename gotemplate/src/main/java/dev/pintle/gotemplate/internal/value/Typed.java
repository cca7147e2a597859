package dev.pintle.gotemplate.internal.value;

/** A value that carries its Go type, because its Java class does not tell it. */
public sealed interface Typed permits Int, Complex, Dict, Slice, Struct {
    GoType type();
}
