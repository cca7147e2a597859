package dev.pintle.chart.internal.yaml;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;

/** YAML text being written, and where on its line the next character goes. */
final class Page {
    static final int STEP = 2;

    private final StringBuilder out = new StringBuilder();
    private int column;

    /** Whether the line holds only indentation and markers such as {@code -}, so that a nested block can start on it. */
    private boolean inMargin = true;

    private boolean needsSpace;

    int column() {
        return column;
    }

    void startLine(int indent) {
        if (!inMargin || column > indent || (column == indent && needsSpace)) {
            lineBreak('\n');
        }
        Budget.checkBytes(out.length() + indent);
        for (; column < indent; column++) {
            out.append(' ');
        }
        needsSpace = false;
    }

    void lineBreak(int rune) {
        GoString.appendRune(out, rune);
        column = 0;
        inMargin = true;
        needsSpace = false;
    }

    void marker(char marker) {
        word(String.valueOf(marker));
        inMargin = true;
    }

    /** ASCII text, after a space if something precedes it. */
    void word(String text) {
        if (needsSpace) {
            put(' ');
        }
        put(text);
    }

    void put(String ascii) {
        out.append(ascii);
        advance(ascii.length());
    }

    void put(int rune) {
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
