package dev.pintle.chart.internal.yaml.markup;

import static dev.pintle.chart.internal.yaml.write.ScalarWriter.isBreakAt;

import dev.pintle.chart.internal.yaml.markup.Markup.Form;
import dev.pintle.chart.internal.yaml.write.Emitter;
import dev.pintle.chart.internal.yaml.write.ScalarWriter;
import dev.pintle.chart.internal.yaml.write.YamlOutput;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.Arrays;

/** Writes a scalar in the style that it was read in, unless Helm takes that to be unsafe for its text or its place. */
final class StyledScalarWriter {
    private final YamlOutput output;
    private final CommentWriter comments;
    private final ScalarWriter basic;

    StyledScalarWriter(YamlOutput output, CommentWriter comments) {
        this.output = output;
        this.comments = comments;
        this.basic = new ScalarWriter(output, Emitter.Style.PRETTY);
    }

    /** Writes the scalar. Its lines after the first start at {@code indent}. */
    void write(Markup scalar, int indent, boolean inFlow, boolean isKey) {
        int[] runes = GoString.runes(scalar.text);
        switch (formFor(scalar, runes, inFlow, isKey)) {
            case PLAIN -> plain(scalar.text);
            case SINGLE_QUOTED -> singleQuoted(runes, indent);
            case LITERAL -> block("|", runes, indent, false);
            case FOLDED -> block(">", runes, indent, startsUnindented(runes));
            default -> basic.escaped(runes, indent, false);
        }
    }

    private Form formFor(Markup scalar, int[] runes, boolean inFlow, boolean isKey) {
        String text = scalar.text;
        Form wanted = scalar.form == Form.PLAIN && text.contains("\n") ? Form.LITERAL : scalar.form;
        if (wanted == Form.DOUBLE_QUOTED || basic.needsEscapes(runes)) {
            return Form.DOUBLE_QUOTED;
        } else if (wanted == Form.LITERAL || wanted == Form.FOLDED) {
            return inFlow || isKey || text.isEmpty() || text.endsWith(" ") ? Form.DOUBLE_QUOTED : wanted;
        } else if (!ScalarWriter.fitsSingleQuotes(runes)) {
            return Form.DOUBLE_QUOTED;
        }
        boolean needsQuotes = ScalarWriter.readsAsSyntax(text, runes)
                || (text.isEmpty() && (inFlow || isKey))
                || (inFlow && text.chars().anyMatch(b -> ",?:[]{}".indexOf(b) >= 0));
        return needsQuotes ? Form.SINGLE_QUOTED : wanted;
    }

    private void plain(String text) {
        if (text.isEmpty()) {
            output.put("");
        } else {
            output.word(text);
        }
    }

    private void singleQuoted(int[] runes, int indent) {
        output.word("'");
        for (int i = 0; i < runes.length; i++) {
            if (runes[i] == '\n' && !isBreakAt(runes, i - 1)) {
                output.lineBreak('\n');
            }
            basic.putOnLine(runes, i, indent);
            if (runes[i] == '\'') {
                output.put('\'');
            }
        }
        output.put('\'');
    }

    /** @param doublesBreaks whether an unindented line is followed by an empty one, so that it will not fold */
    private void block(String indicator, int[] runes, int indent, boolean doublesBreaks) {
        output.word(indicator + ScalarWriter.blockHints(runes));
        String comment = comments.takeBeside();
        comments.write(comment.isEmpty() ? "\n" : comment, indent);
        if (!isBreakAt(runes, 0)) {
            output.startLine(indent);
        }
        boolean isIndented = true;
        for (int i = 0; i < runes.length; i++) {
            if (i == 0 || isBreakAt(runes, i - 1)) {
                isIndented = isBreakAt(runes, i) || isBlank(runes[i]);
            } else if (doublesBreaks && runes[i] == '\n' && !isIndented) {
                output.lineBreak('\n');
            }
            basic.putOnLine(runes, i, indent);
        }
    }

    /** Whether the first line of text has no indentation. Helm judges every line of a folded scalar by that one. */
    private static boolean startsUnindented(int[] runes) {
        return !isBlank(Arrays.stream(runes)
                .filter(rune -> !ScalarWriter.isBreak(rune))
                .findFirst()
                .orElse(' '));
    }

    private static boolean isBlank(int rune) {
        return rune == ' ' || rune == '\t';
    }
}
