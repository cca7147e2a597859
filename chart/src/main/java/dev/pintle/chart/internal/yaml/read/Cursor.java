package dev.pintle.chart.internal.yaml.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A place in YAML text. Lines and columns count from 0. Past the end it reads NUL, which the text cannot contain. */
public final class Cursor {
    private final byte[] text;
    private int offset;
    private int line;
    private int lineStart;
    private @Nullable List<Comment> comments;

    public Cursor(String text) {
        this(GoString.bytes(text));
    }

    public Cursor(byte[] text) {
        this.text = text;
        CharacterCheck.require(text);
        boolean hasByteOrderMark = peek(0) == 0xEF && peek(1) == 0xBB && peek(2) == 0xBF;
        moveTo(hasByteOrderMark ? 3 : 0);
    }

    private void moveTo(int startOfLine) {
        offset = startOfLine;
        lineStart = startOfLine;
    }

    int offset() {
        return offset;
    }

    public int line() {
        return line;
    }

    public int column() {
        return offset - lineStart;
    }

    char peek() {
        return offset < text.length ? (char) (text[offset] & 0xFF) : 0;
    }

    char peek(int ahead) {
        return offset + ahead < text.length ? (char) (text[offset + ahead] & 0xFF) : 0;
    }

    void skip(int bytes) {
        offset += bytes;
    }

    boolean accept(char expected) {
        boolean found = peek() == expected;
        offset += found ? 1 : 0;
        return found;
    }

    String since(int start) {
        return start == offset ? "" : new String(text, start, offset - start, ISO_8859_1);
    }

    /** Takes the bytes that pass the test, which must fail for NUL and line breaks. */
    String take(IntPredicate wanted) {
        int start = offset;
        while (wanted.test(peek())) {
            offset++;
        }
        return since(start);
    }

    boolean atEnd() {
        return offset >= text.length;
    }

    boolean atBlank() {
        char b = peek();
        return b == ' ' || b == '\t';
    }

    boolean atBreak() {
        return breakWidth(0) > 0;
    }

    /** Whether the byte so far ahead is white space, a line break or the end of the text. */
    boolean isGap(int ahead) {
        char b = peek(ahead);
        return b <= ' ' || (b >= 0xC2 && breakWidth(ahead) > 0);
    }

    boolean atDocumentMarker() {
        return offset == lineStart && (atThree('-') || atThree('.')) && isGap(3);
    }

    private boolean atThree(char b) {
        return peek() == b && peek(1) == b && peek(2) == b;
    }

    void skipBlanks() {
        while (atBlank()) {
            offset++;
        }
    }

    /** Skips spaces, but not past the given column. */
    void skipSpaces(int lastColumn) {
        int end = lastColumn < text.length - lineStart ? lineStart + lastColumn : text.length;
        int index = offset;
        while (index < end && text[index] == ' ') {
            index++;
        }
        offset = index;
    }

    void skipSpaces() {
        skipSpaces(Integer.MAX_VALUE);
    }

    /** Moves to the next byte in one of these {@link ByteClass}es, or to the end of the line. */
    void skipTo(int classes) {
        offset = ByteClass.find(text, offset, classes | ByteClass.BREAK);
        while (offset < text.length && text[offset] < 0 && !atBreak()) {
            offset = ByteClass.find(text, offset + 1, classes | ByteClass.BREAK);
        }
    }

    boolean followsBlank() {
        return text[offset - 1] == ' ' || text[offset - 1] == '\t';
    }

    /** Takes the text since the start, but for the blanks at its end, which are still to come. */
    String takeTrimmed(int start) {
        while (offset > start && followsBlank()) {
            offset--;
        }
        return since(start);
    }

    /** From now on, the comments that are skipped go into the list. */
    public void collectComments(List<Comment> into) {
        comments = into;
    }

    void skipComment() {
        if (comments == null) {
            skipTo(ByteClass.BREAK);
        } else {
            comments.add(new Comment(line, column(), takeLine()));
        }
    }

    /** Takes the rest of the line, without its line break. */
    public String takeLine() {
        int start = offset;
        skipTo(ByteClass.BREAK);
        return since(start);
    }

    /** Takes a line break, if there is one, as a scalar holds it: a line feed, but for U+2028 and U+2029. */
    public String takeBreak() {
        int width = breakWidth(0);
        if (width == 0) {
            return "";
        }
        String taken = width == 3 ? new String(text, offset, width, ISO_8859_1) : "\n";
        Budget.checkpoint();
        line++;
        moveTo(offset + width);
        return taken;
    }

    /** Moves to a new line at the end of the text, since Helm's errors count that as one more line. */
    void finish() {
        line += column() > 0 ? 1 : 0;
        moveTo(offset);
    }

    private int breakWidth(int ahead) {
        return switch (peek(ahead)) {
            case '\n' -> 1;
            case '\r' -> peek(ahead + 1) == '\n' ? 2 : 1;
            case 0xC2 -> peek(ahead + 1) == 0x85 ? 2 : 0;
            case 0xE2 -> peek(ahead + 1) == 0x80 && (peek(ahead + 2) == 0xA8 || peek(ahead + 2) == 0xA9) ? 3 : 0;
            default -> 0;
        };
    }

    YamlError error(String problem) {
        return YamlError.scanning(problem, line, column());
    }

    /** One line of comment, from its {@code #} on. */
    public record Comment(int line, int column, String text) {
        public long place() {
            return place(line, column);
        }

        /** A line and a column as one number, which grows along the text. */
        public static long place(int line, int column) {
            return ((long) line << Integer.SIZE) + column;
        }
    }
}
