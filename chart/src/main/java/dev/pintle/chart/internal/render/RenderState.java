package dev.pintle.chart.internal.render;

import dev.pintle.chart.internal.render.TemplateFailures.FailCalled;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.exec.Interpreter;
import dev.pintle.gotemplate.internal.exec.TemplateSet;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.sprig.StandardHost;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of one render that template functions such as {@code include} and {@code tpl} work on. */
final class RenderState extends StandardHost {
    private static final String NO_VALUE = "<no value>";

    private final RenderSettings settings;
    private final ParseCache cache;
    private final Interpreter interpreter;
    private final Map<String, int[]> openIncludes = new HashMap<>();
    private final Deque<String> openInlines = new ArrayDeque<>();

    /** Collects the messages of {@code fail} and {@code required} under lint. Null in any other render. */
    private final @Nullable Warnings refusals;

    /** Null except in a unit test. */
    private final @Nullable TestKeys testKeys;

    private final Map<String, Integer> keysTaken = new HashMap<>();

    /** The chart's templates, under those that the running {@code tpl} strings define. */
    private TemplateSet templates;

    RenderState(
            RenderSettings settings,
            ParseCache cache,
            TemplateSet templates,
            @Nullable Tracer tracer,
            @Nullable Warnings refusals,
            @Nullable TestKeys testKeys) {
        super(settings.clock(), settings.resolvesHostNames(), cache.regexps());
        this.settings = settings;
        this.cache = cache;
        this.testKeys = testKeys;
        this.refusals = refusals;
        this.templates = templates;
        this.interpreter = new Interpreter(HelmFunctions.TABLE, this, tracer);
    }

    static RenderState of(Host host) {
        return (RenderState) host;
    }

    @Override
    public <T> T costly(String what, Class<T> type, Supplier<T> maker) {
        return testKeys == null ? maker.get() : testKeys.get(what, keysTaken.merge(what, 1, Integer::sum), type, maker);
    }

    /** What one file puts into its dot stays there while the others run. */
    void holdContexts(Collection<Dict> contexts) {
        interpreter.holdToTheEnd(contexts.toArray());
    }

    String renderFile(String name, Dict context) {
        return interpreter.run(templates, find(name), context).replace(NO_VALUE, "");
    }

    /** The output of a named template. Unlike a file's output, it keeps {@code <no value>}. */
    String include(String name, @Nullable Object data) {
        Template template = find(name);
        int[] open = openIncludes.computeIfAbsent(name, key -> new int[1]);
        Budget.checkIncludes(++open[0], name);
        String output = interpreter.run(templates, template, data);
        open[0]--;
        return output;
    }

    String tpl(String text, @Nullable Object data) {
        if (!text.contains("{{")) {
            return text.replace(NO_VALUE, "");
        }
        openInlines.addLast(text);
        TemplateFile file = parseInline(text);
        TemplateSet outer = templates;
        templates = file.templates().size() > 1 ? outer.with(List.of(file)) : outer;
        String output = interpreter.runInline(templates, file, data);
        templates = outer;
        openInlines.removeLast();
        return output.replace(NO_VALUE, "");
    }

    /** The {@code tpl} strings that are running, or were when the render failed, outermost first. */
    List<String> openInlines() {
        return List.copyOf(openInlines);
    }

    /** Ends the render for {@code fail} or {@code required}. Lint only warns, as it lacks the user's values. */
    String refuse(String what, String message) {
        if (refusals == null) {
            throw new FailCalled(message);
        }
        refusals.warn(what + ": " + message, null);
        return "";
    }

    Dict lookup(String apiVersion, String kind, String namespace, String name) {
        Dict found = settings.lookup().find(apiVersion, kind, namespace, name);
        interpreter.received(found);
        return found;
    }

    private TemplateFile parseInline(String text) {
        try {
            return cache.inline(text);
        } catch (SyntaxError e) {
            throw new GoError("cannot parse template: " + e.getMessage(), e);
        }
    }

    private Template find(String name) {
        Template template = templates.find(name);
        if (template == null) {
            throw new GoError(TemplateFailures.NO_TEMPLATE + Quoting.quote(name) + " associated with template "
                    + Quoting.quote(ParseCache.INLINE_NAME));
        }
        return template;
    }
}
