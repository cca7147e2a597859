package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;

/** A place in a template's text. */
public record Site(Source source, int offset) {
    public static Site at(Source source, Position position) {
        int lineStart = 0;
        for (int line = 1; line < position.line(); line++) {
            lineStart = source.text().indexOf('\n', lineStart) + 1;
        }
        return new Site(
                source,
                Math.min(lineStart + position.column() - 1, source.text().length()));
    }

    /** The opening braces of the action that this is in, if they are on its line. */
    public Site action() {
        int open = source.text().lastIndexOf("{{", offset);
        return open < lineStart() || source.text().substring(open, offset).contains("}}")
                ? this
                : new Site(source, open);
    }

    public Position position() {
        return source.position(offset);
    }

    public int lineStart() {
        return source.text().lastIndexOf('\n', offset - 1) + 1;
    }

    public String line() {
        int end = source.text().indexOf('\n', offset);
        return GoString.trimSuffix(
                source.text().substring(lineStart(), end < 0 ? source.text().length() : end), "\r");
    }
}
