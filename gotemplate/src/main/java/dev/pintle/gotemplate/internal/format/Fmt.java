package dev.pintle.gotemplate.internal.format;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Struct;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The printing functions of Go's {@code fmt}. */
public final class Fmt {
    private Fmt() {}

    /** As {@code %v}. */
    public static String value(@Nullable Object value) {
        if (value instanceof String string) {
            return string;
        }
        StringBuilder out = new StringBuilder();
        new ValuePrinter(out, Directive.PLAIN).print(value);
        return out.toString();
    }

    /** As an action writes it. */
    public static String action(@Nullable Object value) {
        if (value instanceof Struct struct) {
            return requireNonNullElse(struct.printed(), GoString.trimPrefix(value(value), "&"));
        }
        return value == null ? "<no value>" : value(value);
    }

    /** Puts a space between two operands when neither is a string. */
    public static String print(List<? extends @Nullable Object> operands) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < operands.size(); i++) {
            if (i > 0 && !(operands.get(i) instanceof String) && !(operands.get(i - 1) instanceof String)) {
                out.append(' ');
            }
            new ValuePrinter(out, Directive.PLAIN).print(operands.get(i));
        }
        return out.toString();
    }

    public static String println(List<? extends @Nullable Object> operands) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < operands.size(); i++) {
            new ValuePrinter(out.append(i > 0 ? " " : ""), Directive.PLAIN).print(operands.get(i));
        }
        return out.append('\n').toString();
    }

    public static String printf(String format, List<? extends @Nullable Object> operands) {
        return new Printf(operands).format(format);
    }
}
