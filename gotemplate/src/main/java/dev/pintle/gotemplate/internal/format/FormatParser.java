package dev.pintle.gotemplate.internal.format;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import org.jspecify.annotations.Nullable;

/** Finds the placeholders of a format string: {@code %flags[n]width.[n]precision[n]verb}. It never sees operands. */
final class FormatParser {
    static final int LARGEST_SIZE = 1_000_000;
    static final int ABSENT = -1;
    static final int MALFORMED = -2;
    static final int STAR = -3;

    /** A width or precision. The {@code [n]} before it may be ABSENT or MALFORMED, and its value ABSENT or STAR. */
    record Size(int index, int value) {
        static final Size NONE = new Size(ABSENT, ABSENT);

        /** Whether the index, with no star to use it, is left to choose the operand of the verb. */
        boolean passesIndexOn() {
            return index >= 0 && value != STAR;
        }
    }

    /** The text from {@code start} to {@code end}. The verb is ABSENT if the format ends first. */
    record Placeholder(
            int start,
            int end,
            String flags,
            Size width,
            @Nullable Size precision,
            int index,
            int verb) {
        /** As in {@code %[1]5d} and {@code %[1].2f}, where the index belongs before the verb. */
        boolean hasMisplacedIndex() {
            return width.passesIndexOn() && (width.value() != ABSENT || precision != null);
        }
    }

    private final String format;
    private int position;

    FormatParser(String format) {
        this.format = format;
    }

    @Nullable
    Placeholder next() {
        int start = format.indexOf('%', position);
        if (start < 0) {
            return null;
        }
        position = start + 1;
        while (peek() == '#' || peek() == '0' || peek() == '+' || peek() == '-' || peek() == ' ') {
            position++;
        }
        String flags = format.substring(start + 1, position);
        Size width = size();
        // A dot that ends the format is a verb.
        Size precision = position + 1 < format.length() && accept('.') ? size() : null;
        int index = (precision == null ? width : precision).passesIndexOn() ? ABSENT : index();
        int verb = position < format.length() ? GoString.runeAt(format, position) : ABSENT;
        position += verb == ABSENT ? 0 : GoString.widthAt(format, position);
        return new Placeholder(start, position, flags, width, precision, index, verb);
    }

    private Size size() {
        int index = index();
        int value = accept('*') ? STAR : number();
        return index == ABSENT && value == ABSENT ? Size.NONE : new Size(index, value);
    }

    private int index() {
        if (!accept('[')) {
            return ABSENT;
        }
        int close = position + 1 < format.length() ? format.indexOf(']', position) : -1;
        if (close < 0) {
            return MALFORMED;
        }
        int index = number();
        boolean isNumber = index != ABSENT && position == close;
        position = close + 1;
        return isNumber ? index : MALFORMED;
    }

    /** An absurdly large number swallows the rest of the format, as in Go. */
    private int number() {
        int value = ABSENT;
        for (; Runes.isAsciiDigit(peek()); position++) {
            if (value > LARGEST_SIZE) {
                position = format.length();
                return ABSENT;
            }
            value = Math.max(value, 0) * 10 + peek() - '0';
        }
        return value;
    }

    private char peek() {
        return position < format.length() ? format.charAt(position) : 0;
    }

    private boolean accept(char expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }
}
