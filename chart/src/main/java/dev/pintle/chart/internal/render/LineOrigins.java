package dev.pintle.chart.internal.render;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Traces a render to learn which text or action of a template wrote each line of some files' output. */
public final class LineOrigins implements Tracer {
    /** The literal text of a template moves through its source as it is written; an action's result does not. */
    private record Origin(Source source, int offset) {}

    private final Predicate<String> isTraced;
    private final Map<String, List<Origin>> byFile = new HashMap<>();
    private List<Origin> lines = new ArrayList<>();
    private int depth;
    private boolean inFile;
    private int line;

    public LineOrigins(Predicate<String> isTraced) {
        this.isTraced = isTraced;
    }

    @Override
    public void started(Template template) {
        if (depth++ == 0) {
            inFile = isTraced.test(template.name());
            lines = new ArrayList<>();
            line = 0;
            byFile.put(template.name(), lines);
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
                Memory.keep(Memory.PER_SCALAR);
                lines.add(new Origin(source, literal ? offset + i : offset));
            }
            line += text.charAt(i) == '\n' ? 1 : 0;
        }
    }

    /** A line past the end gives the last. */
    public @Nullable Position of(Position inOutput) {
        List<Origin> own = byFile.getOrDefault(inOutput.file(), List.of());
        Origin origin = own.isEmpty() ? null : own.get(Math.min(inOutput.line(), own.size()) - 1);
        return origin == null ? null : origin.source().position(origin.offset());
    }
}
