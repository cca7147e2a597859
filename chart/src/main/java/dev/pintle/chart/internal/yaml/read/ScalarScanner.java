package dev.pintle.chart.internal.yaml.read;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;

/** Reads the text of plain, quoted and block scalars. */
public final class ScalarScanner {
    public static final String ESCAPE_LETTERS = "0abtnvfre\"\\N_LP";
    public static final String ESCAPED_CHARS = "\0\007\b\t\n\013\f\r\033\"\\\u0085\u00A0\u2028\u2029";

    /** Unless its header states it, a block's margin is the widest indentation up to its first line of text. */
    private static final int UNKNOWN_MARGIN = Integer.MAX_VALUE;

    private final Cursor in;
    private boolean endedOnNewLine;

    ScalarScanner(Cursor in) {
        this.in = in;
    }

    /** Whether the last plain scalar's trailing white space held a line break. */
    boolean endedOnNewLine() {
        return endedOnNewLine;
    }

    String plain(int parentIndent, boolean inFlow) {
        String first = words(inFlow);
        StringBuilder out = null;
        endedOnNewLine = false;
        while (in.atBlank() || in.atBreak()) {
            int line = in.line();
            String gap = gap(parentIndent + 1, false);
            endedOnNewLine = in.line() > line;
            boolean ends = in.peek() == '#' || in.atDocumentMarker() || (!inFlow && in.column() <= parentIndent);
            String words = ends ? "" : words(inFlow);
            if (words.isEmpty()) {
                break;
            }
            out = (out == null ? new StringBuilder(first) : out).append(gap).append(words);
            endedOnNewLine = false;
        }
        return out == null ? first : out.toString();
    }

    /** As much of a plain scalar as stands on this line. */
    private String words(boolean inFlow) {
        int start = in.offset();
        int stops = ByteClass.COLON | ByteClass.HASH | (inFlow ? ByteClass.FLOW_INDICATOR : 0);
        in.skipTo(stops);
        while (in.peek() == ':' ? !in.isGap(1) : in.peek() == '#' && !in.followsBlank()) {
            in.skip(1);
            in.skipTo(stops);
        }
        return in.takeTrimmed(start);
    }

    /** Takes the white space between two words. One line break folds to a space, and further ones are kept. */
    private String gap(int leastIndent, boolean afterEscapedBreak) {
        int start = in.offset();
        in.skipBlanks();
        if (!afterEscapedBreak && !in.atBreak()) {
            return in.since(start);
        }
        String first = afterEscapedBreak ? "" : in.takeBreak();
        StringBuilder further = null;
        for (in.skipSpaces(); in.atBlank() || in.atBreak(); in.skipSpaces()) {
            if (in.peek() == '\t' && in.column() < leastIndent) {
                throw in.error("found a tab character that violates indentation");
            } else if (in.atBlank()) {
                in.skip(1);
            } else {
                further = (further == null ? new StringBuilder() : further).append(in.takeBreak());
            }
        }
        String kept = further == null ? "" : further.toString();
        return !first.equals("\n") ? first + kept : kept.isEmpty() ? " " : kept;
    }

    String quoted() {
        int line = in.line();
        int column = in.column();
        char quote = in.peek();
        in.skip(1);
        StringBuilder out = new StringBuilder();
        while (true) {
            if (in.atEnd() || in.atDocumentMarker()) {
                throw in.error(in.atEnd() ? "found unexpected end of stream" : "found unexpected document indicator")
                        .causedAt(line, column);
            } else if (in.isGap(0)) {
                out.append(gap(0, false));
            } else if (in.accept(quote)) {
                if (quote == '"' || !in.accept(quote)) {
                    return out.toString();
                }
                out.append(quote);
            } else if (quote == '"' && in.accept('\\')) {
                escape(out);
            } else {
                int start = in.offset();
                in.skip(1);
                in.skipTo(ByteClass.QUOTING);
                out.append(in.takeTrimmed(start));
            }
        }
    }

    private void escape(StringBuilder out) {
        if (!in.takeBreak().isEmpty()) {
            out.append(gap(0, true));
            return;
        }
        char letter = in.peek();
        int named = ESCAPE_LETTERS.indexOf(letter);
        int digits = letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
        if (named < 0 && digits == 0 && " \t'".indexOf(letter) < 0) {
            throw in.error("found unknown escape character");
        }
        in.skip(1);
        GoString.appendRune(out, digits > 0 ? hexadecimal(digits) : named >= 0 ? ESCAPED_CHARS.charAt(named) : letter);
    }

    private int hexadecimal(int digits) {
        int start = in.offset();
        for (int i = 0; i < digits; i++, in.skip(1)) {
            if (Runes.digit(in.peek(), 16) < 0) {
                throw in.error("did not find expected hexdecimal number");
            }
        }
        long rune = Long.parseLong(in.since(start), 16);
        if (!Runes.isValid(rune)) {
            throw in.error("found invalid Unicode character escape code");
        }
        return (int) rune;
    }

    /**
     * Reads a {@code |} or {@code >} scalar. Every line and line break goes into the text as it stands. Folding then
     * edits the break between two lines that start at the margin, and chomping cuts off the end.
     */
    String block(int parentIndent) {
        boolean folds = in.peek() == '>';
        in.skip(1);
        char chomping = chomping();
        int stated = statedIndent();
        chomping = chomping == 0 ? chomping() : chomping;
        YamlTags.finishLine(in);

        StringBuilder out = new StringBuilder();
        int margin = stated > 0 ? Math.max(parentIndent, 0) + stated : UNKNOWN_MARGIN;
        int widest = Math.max(parentIndent + 1, 1);
        int textEnd = 0;
        int lineEnd = 0;
        boolean mayFold = false;
        while (true) {
            in.skipSpaces(margin);
            widest = Math.max(widest, in.column());
            if (in.peek() == '\t' && in.column() < margin) {
                throw in.error("found a tab character where an indentation space is expected");
            } else if (in.atBreak()) {
                out.append(in.takeBreak());
                continue;
            }
            margin = margin == UNKNOWN_MARGIN ? widest : margin;
            if (in.atEnd() || in.column() != margin) {
                return out.substring(0, chomping == '-' ? textEnd : chomping == '+' ? out.length() : lineEnd);
            } else if (mayFold && !in.atBlank() && out.charAt(textEnd) == '\n') {
                out.replace(textEnd, lineEnd, lineEnd == out.length() ? " " : "");
            }
            mayFold = folds && !in.atBlank();
            textEnd = out.append(in.takeLine()).length();
            lineEnd = out.append(in.takeBreak()).length();
        }
    }

    private char chomping() {
        return in.accept('+') ? '+' : in.accept('-') ? '-' : 0;
    }

    private int statedIndent() {
        int digit = Runes.digit(in.peek(), 10);
        if (digit == 0) {
            throw in.error("found an indentation indicator equal to 0");
        }
        in.skip(digit > 0 ? 1 : 0);
        return digit;
    }
}
