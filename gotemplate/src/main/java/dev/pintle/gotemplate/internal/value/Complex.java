package dev.pintle.gotemplate.internal.value;

/** A literal such as {@code 1+2i}. */
public record Complex(double real, double imaginary) implements Typed {
    @Override
    public GoType type() {
        return GoType.COMPLEX128;
    }
}
