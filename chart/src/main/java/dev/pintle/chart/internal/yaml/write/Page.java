package dev.pintle.chart.internal.yaml.write;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;

/** YAML text being written, and where on its line the next character goes. */
public final class Page {
    public static final int STEP = 2;

    private final StringBuilder out = new StringBuilder();
    private int column;

    /** Whether the line holds only indentation and markers such as {@code -}, so that a nested block can start on it. */
    private boolean inMargin = true;

    private boolean needsSpace;
    private int gapIndent = -1;

    public int column() {
        return column;
    }

    public void startLine(int indent) {
        if (!inMargin || column > indent || (column == indent && needsSpace)) {
            lineBreak('\n');
        }
        if (gapIndent == indent) {
            lineBreak('\n');
        }
        gapIndent = -1;
        Budget.checkBytes(out.length() + indent);
        for (; column < indent; column++) {
            out.append(' ');
        }
        needsSpace = false;
    }

    /** An empty line comes first if the next line starts at this indentation. */
    public void leaveGapAt(int indent) {
        gapIndent = indent;
    }

    public void openBracket(char bracket) {
        word(String.valueOf(bracket));
        needsSpace = false;
    }

    public void lineBreak(int rune) {
        GoString.appendRune(out, rune);
        column = 0;
        inMargin = true;
        needsSpace = false;
    }

    public void marker(char marker) {
        word(String.valueOf(marker));
        inMargin = true;
    }

    /** ASCII text, after a space if something precedes it. */
    public void word(String text) {
        if (needsSpace) {
            put(' ');
        }
        put(text);
    }

    public void put(String ascii) {
        out.append(ascii);
        advance(ascii.length());
    }

    public void put(int rune) {
        GoString.appendRune(out, rune);
        advance(1);
    }

    private void advance(int columns) {
        column += columns;
        inMargin = false;
        needsSpace = true;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
