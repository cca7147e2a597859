package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.function.Param;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Int;
import org.jspecify.annotations.Nullable;

/** Gives a literal the type of the parameter that it is passed to, as Go does for untyped constants. */
final class Literals {
    private Literals() {}

    static @Nullable Object as(Param<?> param, Expression literal, Source source) {
        GoType type = param.type();
        if (literal instanceof Expression.Literal constant) {
            Object value = constant.value();
            if (value == null && !param.acceptsNil()) {
                throw new GoError("cannot assign nil to " + type);
            } else if (value == null || param.accepts(value)) {
                return value == null ? type.zero() : value;
            }
        } else if (literal instanceof Expression.Numeral numeral) {
            Long integer = numeral.integer();
            if (type == GoType.FLOAT64 && numeral.real() != null) {
                return numeral.real();
            } else if (type.kind().isInteger()
                    && integer != null
                    && (integer >= 0 || !type.kind().isUnsigned())) {
                return Int.of(type, integer);
            }
        }
        throw mismatch(type, source.text().substring(literal.start(), literal.end()));
    }

    private static GoError mismatch(GoType type, String literal) {
        String expected =
                switch (type.kind()) {
                    case BOOL, STRING -> type.kind().toString();
                    case FLOAT64 -> "float";
                    case INT, INT64 -> "integer";
                    case UINT8, UINT32, UINT64 -> "unsigned integer";
                    default -> null;
                };
        return new GoError(
                expected == null
                        ? "can't handle " + literal + " for arg of type " + type
                        : "expected " + expected + "; found " + literal);
    }
}
