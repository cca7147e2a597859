package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.text.Position;

/** The text of one template file. Nodes hold offsets into it, which become lines only when someone asks. */
public record Source(String name, String text) {
    public Position position(int offset) {
        int line = 1;
        int lineStart = 0;
        for (int i = text.indexOf('\n'); i >= 0 && i < offset; i = text.indexOf('\n', i + 1)) {
            line++;
            lineStart = i + 1;
        }
        return new Position(name, line, offset - lineStart + 1);
    }
}
