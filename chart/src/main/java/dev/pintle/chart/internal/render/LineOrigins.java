package dev.pintle.chart.internal.render;

import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Traces a render to learn which text or action of a template wrote each line of one file's output. */
public final class LineOrigins implements Tracer {
    /** The literal text of a template moves through its source as it is written; an action's result does not. */
    private record Origin(Source source, int offset) {}

    private final String file;
    private final List<Origin> lines = new ArrayList<>();
    private int depth;
    private boolean inFile;
    private int line;

    public LineOrigins(String file) {
        this.file = file;
    }

    @Override
    public void started(Template template) {
        if (depth++ == 0) {
            inFile = template.name().equals(file);
        }
    }

    @Override
    public void finished() {
        depth--;
    }

    @Override
    public void wrote(Source source, int offset, String text) {
        if (depth != 1 || !inFile) {
            return;
        }
        boolean literal = source.text().startsWith(text, offset);
        for (int i = 0; i < text.length(); i++) {
            // A line belongs to whatever wrote its first visible character.
            if (lines.size() == line && text.charAt(i) != ' ') {
                lines.add(new Origin(source, literal ? offset + i : offset));
            }
            line += text.charAt(i) == '\n' ? 1 : 0;
        }
    }

    /** Lines count from 1. One past the end gives the last. */
    public @Nullable Position of(int outputLine) {
        Origin origin = lines.isEmpty() ? null : lines.get(Math.min(outputLine, lines.size()) - 1);
        return origin == null ? null : origin.source().position(origin.offset());
    }
}
