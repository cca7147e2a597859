package dev.pintle.gotemplate.internal.json;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads JSON into Go values. Every number becomes a float64. */
public final class JsonReader {
    /** A value and the offset after it. */
    public record Prefix(@Nullable Object value, int end) {}

    /** The collections around a row: a map, a map and a list. */
    public static final int ROW_DEPTH = 3;

    private static final String CUT_SHORT = "unexpected end of JSON input";

    private final String text;
    private Function<@Nullable Object, ?> condense = Function.identity();
    private int position;
    private @Nullable JsonError tooLarge;

    private JsonReader(String text, int position) {
        this.text = text;
        this.position = position;
    }

    public static @Nullable Object read(String text) {
        return readRows(text, Function.identity());
    }

    /** For a large table: each row is replaced as soon as it is read, so only what the function keeps takes memory. */
    public static @Nullable Object readRows(String text, Function<@Nullable Object, ?> condense) {
        JsonReader reader = new JsonReader(text, 0);
        reader.condense = condense;
        Object value = reader.value(0);
        reader.skipSpace();
        if (reader.position < text.length()) {
            throw reader.unexpected("after top-level value");
        }
        return reader.complete(value);
    }

    /** Reads one value and ignores what follows it. */
    public static Prefix readPrefix(String text, int start) {
        JsonReader reader = new JsonReader(text, start);
        Object value = reader.value(0);
        return new Prefix(reader.complete(value), reader.position);
    }

    /** Go's words for a well-formed value of the wrong shape. */
    public static String mismatch(Object value, String target) {
        String shape = value instanceof Dict
                ? "object"
                : value instanceof Slice
                        ? "array"
                        : value instanceof String ? "string" : value instanceof Boolean ? "bool" : "number";
        return "json: cannot unmarshal " + shape + " into Go " + target;
    }

    private @Nullable Object complete(@Nullable Object value) {
        if (tooLarge != null) {
            throw new JsonError(tooLarge.getMessage(), tooLarge.offset(), value);
        }
        return value;
    }

    private @Nullable Object value(int depth) {
        return switch (nextToken()) {
            case '{' -> object(depth + 1);
            case '[' -> array(depth + 1);
            case '"' -> string();
            case 't' -> literal("true", true);
            case 'f' -> literal("false", false);
            case 'n' -> literal("null", null);
            case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9' -> number();
            default -> throw unexpected("looking for beginning of value");
        };
    }

    private Dict object(int depth) {
        Dict dict = new Dict();
        if (!open('}', depth)) {
            return dict;
        }
        do {
            if (nextToken() != '"') {
                throw unexpected("looking for beginning of object key string");
            }
            String key = string();
            if (nextToken() != ':') {
                throw unexpected("after object key");
            }
            position++;
            dict.put(key, value(depth));
        } while (more('}', "after object key:value pair"));
        return dict;
    }

    private Slice array(int depth) {
        List<@Nullable Object> items = new ArrayList<>();
        if (open(']', depth)) {
            do {
                items.add(depth == ROW_DEPTH ? condense.apply(value(depth)) : value(depth));
                Memory.tally(Memory.PER_SCALAR);
                Budget.checkSize(items.size());
            } while (more(']', "after array element"));
        }
        return Slice.of(items);
    }

    /** Tells whether the collection has any content. */
    private boolean open(char closer, int depth) {
        Budget.checkTextNesting(depth);
        position++;
        nextToken();
        return !accept(closer);
    }

    private boolean more(char closer, String context) {
        char next = nextToken();
        if (next != ',' && next != closer) {
            throw unexpected(context);
        }
        position++;
        return next == ',';
    }

    private @Nullable Boolean literal(String word, @Nullable Boolean value) {
        for (int i = 0; i < word.length(); i++) {
            if (!accept(word.charAt(i))) {
                throw unexpected("in literal " + word + " (expecting '" + word.charAt(i) + "')");
            }
        }
        return value;
    }

    private @Nullable Double number() {
        int start = position;
        accept('-');
        if (!accept('0')) {
            digits("in numeric literal");
        }
        if (accept('.')) {
            digits("after decimal point in numeric literal");
        }
        if (accept('e') || accept('E')) {
            position += peek() == '+' || peek() == '-' ? 1 : 0;
            digits("in exponent of numeric literal");
        }
        String literal = text.substring(start, position);
        double value = Double.parseDouble(literal);
        if (Double.isInfinite(value)) {
            tooLarge = requireNonNullElse(
                    tooLarge,
                    new JsonError(
                            "json: cannot unmarshal number " + literal + " into Go value of type float64", start));
            return null;
        }
        return value;
    }

    private void digits(String context) {
        if (!Runes.isAsciiDigit(peek())) {
            throw unexpected(context);
        }
        while (Runes.isAsciiDigit(peek())) {
            position++;
        }
    }

    private String string() {
        StringBuilder out = new StringBuilder();
        position++;
        while (!accept('"')) {
            GoString.checkGrowthAt(out.length(), out);
            if (position >= text.length()) {
                throw new JsonError(CUT_SHORT, position);
            } else if (peek() < ' ') {
                throw unexpected("in string literal");
            } else if (accept('\\')) {
                GoString.appendRune(out, escape());
            } else {
                GoString.appendRune(out, GoString.runeAt(text, position));
                position += GoString.widthAt(text, position);
            }
        }
        return out.toString();
    }

    private int escape() {
        int shortForm = "\"\\/bfnrt".indexOf(peek());
        if (shortForm >= 0) {
            position++;
            return "\"\\/\b\f\n\r\t".charAt(shortForm);
        } else if (!accept('u')) {
            throw unexpected("in string escape code");
        }
        for (int end = position + 4; position < end; position++) {
            if (Runes.digit(peek(), 16) < 0) {
                throw unexpected("in \\u hexadecimal character escape");
            }
        }
        char unit = (char) Numbers.digits(text, position - 4, position, 16);
        char low = (char) (text.startsWith("\\u", position) ? Numbers.digits(text, position + 2, position + 6, 16) : 0);
        if (Character.isSurrogatePair(unit, low)) {
            position += 6;
            return Character.toCodePoint(unit, low);
        }
        return unit;
    }

    private char nextToken() {
        skipSpace();
        if (position >= text.length()) {
            throw new JsonError(CUT_SHORT, position);
        }
        return peek();
    }

    private void skipSpace() {
        while (position < text.length() && " \t\r\n".indexOf(peek()) >= 0) {
            position++;
        }
    }

    private boolean accept(char expected) {
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    /** Go finishes its input by feeding the scanner a space, which shows in its errors. */
    private char peek() {
        return position < text.length() ? text.charAt(position) : ' ';
    }

    private JsonError unexpected(String context) {
        return new JsonError(
                "invalid character " + Quoting.quote(GoString.ofRune(peek()), '\'', false) + " " + context, position);
    }

    /** Text that is not JSON. */
    public static final class JsonError extends GoError {
        private final int offset;

        private final @Nullable Object partial;

        JsonError(String message, int offset) {
            this(message, offset, null);
        }

        JsonError(String message, int offset, @Nullable Object partial) {
            super(message);
            this.partial = partial;
            this.offset = offset;
        }

        /** Go reads on past a number that is too large, so the rest of the document is still known. */
        public @Nullable Object partial() {
            return partial;
        }

        public int offset() {
            return offset;
        }
    }
}
