package dev.pintle.gotemplate.internal.format;

import static dev.pintle.gotemplate.internal.format.FormatParser.ABSENT;
import static dev.pintle.gotemplate.internal.format.FormatParser.LARGEST_SIZE;
import static dev.pintle.gotemplate.internal.format.FormatParser.STAR;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.format.FormatParser.Placeholder;
import dev.pintle.gotemplate.internal.format.FormatParser.Size;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills the placeholders of a format with operands. Like Go, it never fails: a mistake leaves a {@code %!} marker. */
final class Printf {
    private final List<? extends @Nullable Object> operands;
    private final StringBuilder out = new StringBuilder();
    private int nextOperand;
    private boolean sawIndex;

    Printf(List<? extends @Nullable Object> operands) {
        this.operands = operands;
    }

    String format(String format) {
        FormatParser parser = new FormatParser(format);
        int copied = 0;
        for (Placeholder next = parser.next(); next != null; next = parser.next()) {
            out.append(format, copied, next.start());
            fill(next);
            Budget.checkBytes(out.length());
            copied = next.end();
        }
        out.append(format, copied, format.length());
        if (!sawIndex && nextOperand < operands.size()) {
            reportUnused();
        }
        return out.toString();
    }

    private void fill(Placeholder placeholder) {
        boolean indexesFit = select(placeholder.width().index()) && !placeholder.hasMisplacedIndex();
        int width = resolve(placeholder.width(), -LARGEST_SIZE, 0, "%!(BADWIDTH)");
        int precision = ABSENT;
        if (placeholder.precision() != null) {
            indexesFit &= select(placeholder.precision().index());
            precision = resolve(placeholder.precision(), 0, ABSENT, "%!(BADPREC)");
        }
        indexesFit &= select(placeholder.index());

        int verb = placeholder.verb();
        if (verb == ABSENT || verb == '%') {
            out.append(verb == ABSENT ? "%!(NOVERB)" : "%");
        } else if (!indexesFit || nextOperand >= operands.size()) {
            GoString.appendRune(out.append("%!"), verb).append(indexesFit ? "(MISSING)" : "(BADINDEX)");
        } else {
            String flags = width < 0 ? placeholder.flags() + "-" : placeholder.flags();
            new ValuePrinter(out, Directive.of(verb, flags, Math.abs(width), precision))
                    .print(operands.get(nextOperand++));
        }
    }

    /** Makes the operand that an {@code [n]} names the next one. Returns false if it names none. */
    private boolean select(int index) {
        boolean exists = index >= 1 && index <= operands.size();
        nextOperand = exists ? index - 1 : nextOperand;
        sawIndex |= index != ABSENT;
        return exists || index == ABSENT;
    }

    /** The number that was written, or for a star the next operand. One that is unfit leaves the marker. */
    private int resolve(Size size, int lowest, int ifUnfit, String marker) {
        if (size.value() != STAR) {
            return Math.max(size.value(), 0);
        }
        Object operand = nextOperand < operands.size() ? operands.get(nextOperand++) : null;
        if (operand instanceof Int integer && integer.toDouble() >= lowest && integer.toDouble() <= LARGEST_SIZE) {
            return (int) integer.value();
        }
        out.append(marker);
        return ifUnfit;
    }

    private void reportUnused() {
        out.append("%!(EXTRA ");
        for (int i = nextOperand; i < operands.size(); i++) {
            Object operand = operands.get(i);
            out.append(i > nextOperand ? ", " : "").append(operand == null ? "" : GoValues.typeOf(operand) + "=");
            new ValuePrinter(out, Directive.PLAIN).print(operand);
        }
        out.append(')');
    }
}
