package dev.pintle.chart.internal.manifest;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Runes;
import java.util.ArrayList;
import java.util.List;

/** Helm's textual split of a stream: at every line that starts with {@code ---}, whatever follows on it. */
public final class DocumentSplitter {
    /** A document, and where it starts in the stream. */
    public record Part(int offset, String text) {}

    private DocumentSplitter() {}

    /** The documents of a stream, without the white space around separators. That at the end of the stream stays. */
    public static List<Part> split(String stream) {
        List<Part> parts = new ArrayList<>();
        int start = stream.length() - GoString.trimStart(stream, Runes::isSpace).length();
        start = stream.startsWith("---", start) ? skipSpace(stream, start + 3) : start;
        while (true) {
            int separator = stream.indexOf("\n---", start);
            int end = separator < 0 ? stream.length() : separator;
            while (separator >= 0 && end > start && isSpace(stream.charAt(end - 1))) {
                end--;
            }
            String text = GoString.trimStart(stream.substring(start, end), Runes::isSpace);
            if (!text.isEmpty()) {
                Memory.need((double) parts.size() * Memory.PER_MAP + end);
                parts.add(new Part(end - text.length(), text));
            }
            if (separator < 0) {
                return parts;
            }
            start = skipSpace(stream, separator + 4);
        }
    }

    private static int skipSpace(String text, int from) {
        int i = from;
        while (i < text.length() && isSpace(text.charAt(i))) {
            i++;
        }
        return i;
    }

    private static boolean isSpace(char b) {
        return b == ' ' || b == '\n' || b == '\t' || b == '\r' || b == '\f';
    }
}
