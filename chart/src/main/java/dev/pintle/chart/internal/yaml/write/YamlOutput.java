package dev.pintle.chart.internal.yaml.write;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;

/** YAML text being written, and where on its line the next character goes. */
public final class YamlOutput {
    public static final int STEP = 2;

    private final StringBuilder out = new StringBuilder();
    private int column;

    /**
     * The first column of this line at which a block could start. That is possible while the line holds only indentation
     * and markers such as {@code -}.
     */
    private int freeFrom;

    private boolean needsSpace;
    private int gapIndent = -1;

    public int column() {
        return column;
    }

    /** Moves to this indentation, on the current line if that is still free there. */
    public void startLine(int indent) {
        int breaks = (indent < freeFrom ? 1 : 0) + (indent == gapIndent ? 1 : 0);
        Budget.checkBytes(out.length() + breaks + indent);
        out.append("\n\n", 0, breaks);
        for (column = breaks > 0 ? 0 : column; column < indent; column++) {
            out.append(' ');
        }
        freeFrom = column;
        gapIndent = -1;
        needsSpace = false;
    }

    /** Asks for an empty line before the next one, if that starts at this indentation. */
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
        freeFrom = 0;
        needsSpace = false;
    }

    public void marker(char marker) {
        word(String.valueOf(marker));
        freeFrom = column + 1;
    }

    /** Writes ASCII text, after a space if something precedes it. */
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
        GoString.checkGrowthAt(out.length(), out);
        GoString.appendRune(out, rune);
        advance(1);
    }

    private void advance(int columns) {
        column += columns;
        freeFrom = Integer.MAX_VALUE;
        needsSpace = true;
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
