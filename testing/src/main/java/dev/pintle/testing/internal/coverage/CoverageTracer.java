package dev.pintle.testing.internal.coverage;

import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.TemplateUnit;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Statement;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts statements, branches and the values that are read, over all renders of one chart. Thread-safe. */
public final class CoverageTracer implements Tracer {
    private final Map<String, TemplateCounts> byTemplate = new HashMap<>();
    private final Map<Path, TemplateCounts> byFile = new TreeMap<>();
    private final ValueUses values = new ValueUses();

    /** Counts a template, before any render. The aliases of a subchart give one file several names. */
    public void watch(TemplateUnit unit, Path file, ParseCache cache) {
        try {
            TemplateFile parsed = unit.parse(cache);
            byTemplate.put(
                    unit.name(), byFile.computeIfAbsent(file, first -> new TemplateCounts(parsed, unit.isPartial())));
        } catch (SyntaxError e) {
            throw new Failure("parse error: " + e.problem(), e.position(), e);
        }
    }

    public Map<Path, TemplateCounts> files() {
        return byFile;
    }

    public ValueUses values() {
        return values;
    }

    /** A test has given these values. */
    public void given(Dict given) {
        values.set(given);
    }

    /** The value at this place has turned a subchart on or off. */
    public void decidedBy(@Nullable Position origin) {
        values.read(origin);
    }

    @Override
    public void reached(Source source, Statement statement) {
        TemplateCounts counts = byTemplate.get(source.name());
        if (counts != null) {
            counts.reached(statement);
        }
    }

    @Override
    public void branched(Source source, Expression.Pipeline test, boolean isTaken) {
        TemplateCounts counts = byTemplate.get(source.name());
        if (counts != null) {
            counts.branched(test, isTaken);
        }
    }

    @Override
    public void read(Dict map, String key) {
        values.read(map, key);
    }

    @Override
    public void passed(String function, @Nullable Object... arguments) {
        values.passed(function, Arrays.asList(arguments));
    }
}
