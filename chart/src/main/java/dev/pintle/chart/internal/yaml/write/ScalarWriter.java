package dev.pintle.chart.internal.yaml.write;

import dev.pintle.chart.internal.yaml.read.ScalarScanner;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.Arrays;

/** Chooses how to quote a string, and writes it. */
public final class ScalarWriter {
    private static final int FOLD_COLUMN = 80;

    private enum Quotes {
        NONE,
        SINGLE,
        DOUBLE,
        LITERAL
    }

    private final YamlOutput output;
    private final Emitter.Style style;

    public ScalarWriter(YamlOutput output, Emitter.Style style) {
        this.output = output;
        this.style = style;
    }

    public static boolean hasBreak(String text) {
        return text.indexOf('\n') >= 0
                || text.indexOf('\r') >= 0
                || (!GoString.isAscii(text)
                        && Arrays.stream(GoString.runes(text)).anyMatch(ScalarWriter::isBreak));
    }

    /** Writes the scalar. Its lines after the first start at {@code indent}. */
    public void write(String text, int indent, boolean isKey, boolean readsAsOtherType) {
        if (!readsAsOtherType && isOneWord(text)) {
            output.word(text);
            return;
        }
        int[] runes = GoString.runes(text);
        boolean folds = style == Emitter.Style.FOLDED && !isKey;
        switch (quotesFor(text, runes, readsAsOtherType)) {
            case NONE -> unescaped("", runes, indent, folds);
            case SINGLE -> unescaped("'", runes, indent, folds);
            case DOUBLE -> escaped(runes, indent, folds);
            case LITERAL -> literal(runes, indent);
        }
    }

    /** Whether the text is a simple name, as most keys and values are, which needs neither quotes nor folding. */
    private static boolean isOneWord(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Runes.isAsciiLetter(c) && !Runes.isAsciiDigit(c) && (i == 0 || "-._/".indexOf(c) < 0)) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    /** The lightest quoting that can hold the text. */
    private Quotes quotesFor(String text, int[] runes, boolean readsAsOtherType) {
        if (needsEscapes(runes)) {
            return Quotes.DOUBLE;
        } else if (text.indexOf('\n') >= 0) {
            return text.endsWith(" ") ? Quotes.DOUBLE : Quotes.LITERAL;
        } else if (readsAsOtherType || !fitsSingleQuotes(runes)) {
            return Quotes.DOUBLE;
        }
        return text.startsWith(" ") || text.endsWith(" ") || readsAsSyntax(text, runes) ? Quotes.SINGLE : Quotes.NONE;
    }

    /** Whether only double quotes can hold the text: it has an unprintable rune, or a space at the end of a line. */
    public boolean needsEscapes(int[] runes) {
        for (int i = 0; i < runes.length; i++) {
            if (!isPrintable(runes[i]) || (runes[i] == ' ' && isBreakAt(runes, i + 1))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the text has neither a tab nor a space at the start of a later line. */
    public static boolean fitsSingleQuotes(int[] runes) {
        for (int i = 0; i < runes.length; i++) {
            if (runes[i] == '\t' || (runes[i] == ' ' && isBreakAt(runes, i - 1))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a part of the text, if it had no quotes, would be read as a marker, an indicator or a line break. */
    public static boolean readsAsSyntax(String text, int[] runes) {
        for (int i = 0; i < runes.length; i++) {
            if (isBreak(runes[i]) || isIndicator(runes, i)) {
                return true;
            }
        }
        return text.startsWith("---") || text.startsWith("...");
    }

    private static boolean isIndicator(int[] runes, int i) {
        boolean beforeSpace = i + 1 == runes.length || runes[i + 1] == ' ';
        if (i == 0) {
            return "#,[]{}&*!|>'\"%@`".indexOf(runes[0]) >= 0 || (beforeSpace && "?:-".indexOf(runes[0]) >= 0);
        }
        return (runes[i] == ':' && beforeSpace) || (runes[i] == '#' && runes[i - 1] == ' ');
    }

    private void unescaped(String quote, int[] runes, int indent, boolean folds) {
        output.word(quote);
        for (int i = 0; i < runes.length; i++) {
            if (folds && isFoldPoint(runes, i) && runes[i + 1] != ' ') {
                output.startLine(indent);
            } else {
                putOnLine(runes, i, indent);
                if (runes[i] == '\'') {
                    output.put(quote);
                }
            }
        }
        output.put(quote);
    }

    public void escaped(int[] runes, int indent, boolean folds) {
        // A byte order mark at the start makes Helm escape every character.
        boolean escapesAll = runes.length > 0 && runes[0] == 0xFEFF;
        output.word("\"");
        for (int i = 0; i < runes.length; i++) {
            int rune = runes[i];
            if (escapesAll || !isPrintable(rune) || isBreak(rune) || rune == '"' || rune == '\\' || rune == '\t') {
                output.put(escape(rune));
            } else if (folds && isFoldPoint(runes, i)) {
                output.startLine(indent);
                output.put(runes[i + 1] == ' ' ? "\\" : "");
            } else {
                output.put(rune);
            }
        }
        output.put('"');
    }

    /** What follows the {@code |} or {@code >} of a block scalar. */
    public static String blockHints(int[] runes) {
        int last = runes.length - 1;
        String chomping = !isBreak(runes[last]) ? "-" : last == 0 || isBreak(runes[last - 1]) ? "+" : "";
        return (runes[0] == ' ' || isBreak(runes[0]) ? YamlOutput.STEP : "") + chomping;
    }

    private void literal(int[] runes, int indent) {
        output.word("|" + blockHints(runes));
        output.lineBreak('\n');
        if (!isBreak(runes[0])) {
            output.startLine(indent);
        }
        for (int i = 0; i < runes.length; i++) {
            putOnLine(runes, i, indent);
        }
    }

    /** Writes one rune of a scalar. A line is indented only once it proves not to be empty. */
    public void putOnLine(int[] runes, int i, int indent) {
        if (isBreak(runes[i])) {
            output.lineBreak(runes[i]);
            return;
        } else if (isBreakAt(runes, i - 1)) {
            output.startLine(indent);
        }
        output.put(runes[i]);
    }

    private boolean isFoldPoint(int[] runes, int i) {
        return runes[i] == ' ' && output.column() > FOLD_COLUMN && i > 0 && i < runes.length - 1 && runes[i - 1] != ' ';
    }

    private static String escape(int rune) {
        int named = ScalarScanner.ESCAPED_CHARS.indexOf(rune);
        if (named >= 0) {
            return "\\" + ScalarScanner.ESCAPE_LETTERS.charAt(named);
        }
        return rune <= 0xFF
                ? "\\x" + Runes.upperHex(rune, 2)
                : rune <= 0xFFFF ? "\\u" + Runes.upperHex(rune, 4) : "\\U" + Runes.upperHex(rune, 8);
    }

    /** Whether Helm writes the rune unescaped. It escapes all beyond the Basic Multilingual Plane, such as emoji. */
    private boolean isPrintable(int rune) {
        return rune == '\n'
                || (rune >= ' ' && rune <= '~')
                || (rune >= 0xA0 && rune <= 0xFFFD && rune != 0xFEFF)
                || (rune == '\t' && style == Emitter.Style.PRETTY);
    }

    /** Whether the rune at this index is a line break. False outside the text. */
    public static boolean isBreakAt(int[] runes, int i) {
        return i >= 0 && i < runes.length && isBreak(runes[i]);
    }

    public static boolean isBreak(int rune) {
        return rune == '\n' || rune == '\r' || rune == 0x85 || rune == 0x2028 || rune == 0x2029;
    }
}
