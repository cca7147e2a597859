package dev.pintle.chart.internal.yaml;

import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A place in YAML text. Lines and columns count from 0. Past the end it reads NUL, which the text cannot contain. */
final class Cursor {
    private static final String BOM = GoString.ofRune(0xFEFF);

    private final String text;
    private int offset;
    private int line;
    private int lineStart;
    private @Nullable List<Comment> comments;

    Cursor(String text) {
        this.text = text;
        rejectUnprintable();
        moveTo(text.startsWith(BOM) ? BOM.length() : 0);
    }

    private void rejectUnprintable() {
        for (int i = 0; i < text.length(); i++) {
            char b = text.charAt(i);
            if ((b >= ' ' && b <= '~') || b == '\n' || b == '\t' || b == '\r') {
                continue;
            }
            int rune = GoString.runeAt(text, i);
            if (GoString.isInvalidAt(text, i) || (rune < 0xA0 && rune != 0x85) || rune == 0xFFFE || rune == 0xFFFF) {
                Position at = new Source("", text).position(i);
                throw YamlError.converting("yaml: " + describeByte(i), at.line() - 1, at.column() - 1);
            }
            i += GoString.widthAt(text, i) - 1;
        }
    }

    private String describeByte(int index) {
        char lead = text.charAt(index);
        if (!GoString.isInvalidAt(text, index)) {
            return "control characters are not allowed";
        } else if (lead < 0xC0 || lead > 0xF7) {
            return "invalid leading UTF-8 octet";
        }
        return index + (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4) > text.length()
                ? "incomplete UTF-8 octet sequence"
                : "invalid trailing UTF-8 octet";
    }

    private void moveTo(int startOfLine) {
        offset = startOfLine;
        lineStart = startOfLine;
    }

    int offset() {
        return offset;
    }

    int line() {
        return line;
    }

    int column() {
        return offset - lineStart;
    }

    char peek() {
        return peek(0);
    }

    char peek(int ahead) {
        return offset + ahead < text.length() ? text.charAt(offset + ahead) : 0;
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
        return text.substring(start, offset);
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
        return offset >= text.length();
    }

    boolean atBlank() {
        return peek() == ' ' || peek() == '\t';
    }

    boolean atBreak() {
        return breakWidth(0) > 0;
    }

    /** White space, a line break or the end. */
    boolean isGap(int ahead) {
        char b = peek(ahead);
        return b <= ' ' || (b >= 0xC2 && breakWidth(ahead) > 0);
    }

    boolean atDocumentMarker() {
        return offset == lineStart && (text.startsWith("---", offset) || text.startsWith("...", offset)) && isGap(3);
    }

    void skipBlanks() {
        while (atBlank()) {
            offset++;
        }
    }

    /** From now on, the comments that are skipped go into the list. */
    void collectComments(List<Comment> into) {
        comments = into;
    }

    void skipComment() {
        int start = offset;
        skipToEndOfLine();
        if (comments != null) {
            comments.add(new Comment(line, start - lineStart, since(start)));
        }
    }

    void skipToEndOfLine() {
        while (!atEnd() && !atBreak()) {
            offset++;
        }
    }

    /** Returns the break as a scalar holds it: a line feed, but for U+2028 and U+2029. Empty if there is none. */
    String takeBreak() {
        int width = breakWidth(0);
        if (width == 0) {
            return "";
        }
        String taken = width == 3 ? text.substring(offset, offset + 3) : "\n";
        line++;
        moveTo(offset + width);
        return taken;
    }

    /** The end counts as the start of one more line. */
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
}
