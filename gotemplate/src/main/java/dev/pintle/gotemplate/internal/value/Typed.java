package dev.pintle.gotemplate.internal.value;

/** A value that carries its Go type, because its Java class does not tell it. */
public sealed interface Typed permits Int, Typed.Complex, Dict, Slice, Struct {
    GoType type();

    /** A literal such as {@code 1+2i}. */
    public record Complex(double real, double imaginary) implements Typed {
        @Override
        public GoType type() {
            return GoType.COMPLEX128;
        }
    }
}
