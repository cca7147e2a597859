package dev.pintle.gotemplate.internal.format;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a format string. Like Go, it never fails: a mistake leaves a {@code %!} marker in the result. */
final class Printf {
    private static final int LARGEST_NUMBER = 1_000_000;
    private static final int ABSENT = Integer.MIN_VALUE;

    private final String format;
    private final List<? extends @Nullable Object> operands;
    private final StringBuilder out = new StringBuilder();
    private int position;
    private int nextOperand;
    private boolean reordered;
    private boolean badIndex;

    Printf(String format, List<? extends @Nullable Object> operands) {
        this.format = format;
        this.operands = operands;
    }

    String run() {
        for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', position)) {
            out.append(format, position, percent);
            position = percent + 1;
            directive();
        }
        out.append(format, position, format.length());
        if (!reordered && nextOperand < operands.size()) {
            reportUnused();
        }
        return out.toString();
    }

    private void directive() {
        badIndex = false;
        int flagsStart = position;
        while (position < format.length() && "#0+- ".indexOf(format.charAt(position)) >= 0) {
            position++;
        }
        String flags = format.substring(flagsStart, position);

        boolean afterIndex = operandIndex();
        int width;
        if (accept('*')) {
            width = starOperand(-LARGEST_NUMBER, "%!(BADWIDTH)");
            flags += width < 0 && width != ABSENT ? "-" : "";
            afterIndex = false;
        } else {
            width = number(format.length());
            badIndex |= afterIndex && width != ABSENT;
        }

        int precision = ABSENT;
        if (position + 1 < format.length() && accept('.')) {
            badIndex |= afterIndex;
            afterIndex = operandIndex();
            if (accept('*')) {
                precision = starOperand(0, "%!(BADPREC)");
                afterIndex = false;
            } else {
                precision = Math.max(0, number(format.length()));
            }
        }
        if (!afterIndex) {
            operandIndex();
        }
        verb(flags, width == ABSENT ? 0 : Math.abs(width), Math.max(precision, -1));
    }

    private void verb(String flags, int width, int precision) {
        if (position >= format.length()) {
            out.append("%!(NOVERB)");
            return;
        }
        int verb = GoString.runeAt(format, position);
        position += GoString.widthAt(format, position);
        if (verb == '%') {
            out.append('%');
        } else if (badIndex || nextOperand >= operands.size()) {
            GoString.appendRune(out.append("%!"), verb).append(badIndex ? "(BADINDEX)" : "(MISSING)");
        } else {
            new ValuePrinter(out, Directive.of(verb, flags, width, precision)).print(operands.get(nextOperand++));
        }
    }

    private boolean accept(char expected) {
        boolean found = position < format.length() && format.charAt(position) == expected;
        position += found ? 1 : 0;
        return found;
    }

    /** An absurdly large number swallows the rest of the text, as in Go. */
    private int number(int end) {
        int value = ABSENT;
        while (position < end && Runes.isAsciiDigit(format.charAt(position))) {
            if (value > LARGEST_NUMBER) {
                position = end;
                return ABSENT;
            }
            value = Math.max(value, 0) * 10 + format.charAt(position++) - '0';
        }
        return value;
    }

    /** Reads {@code [n]}, and tells whether it was well formed. */
    private boolean operandIndex() {
        if (!accept('[')) {
            return false;
        }
        reordered = true;
        int close = format.length() - position < 2 ? -1 : format.indexOf(']', position);
        int index = close < 0 ? ABSENT : number(close);
        boolean wellFormed = index != ABSENT && position == close;
        position = close < 0 ? position : close + 1;
        if (wellFormed && index >= 1 && index <= operands.size()) {
            nextOperand = index - 1;
        } else {
            badIndex = true;
        }
        return wellFormed;
    }

    private int starOperand(int lowest, String marker) {
        Object operand = nextOperand < operands.size() ? operands.get(nextOperand++) : null;
        if (operand instanceof Int integer && integer.toDouble() >= lowest && integer.toDouble() <= LARGEST_NUMBER) {
            return (int) integer.value();
        }
        out.append(marker);
        return ABSENT;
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
