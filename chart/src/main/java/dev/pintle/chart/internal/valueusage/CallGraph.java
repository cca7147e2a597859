package dev.pintle.chart.internal.valueusage;

import dev.pintle.chart.internal.render.HelmFunctions;
import dev.pintle.chart.internal.valueusage.SymbolicHeap.Cell;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.exec.TemplateSet;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows calls between templates. Each template is walked once in a pass for each dot that it may be given. */
final class CallGraph implements FunctionEffects.Calls {
    /** In a piece of a template, or one with other delimiters, which does not parse by itself. */
    private static final Pattern MENTION = Pattern.compile("\\.Values((?:\\.\\w++)*+)");

    /** The walks of one template with one dot. */
    private static final class Visit {
        final IdentityHashMap<Expression, Cell> made = new IdentityHashMap<>(4);
        ValueSet dot = ValueSet.NIL;
        ValueSet written = ValueSet.NIL;
        int pass;
    }

    /** What is known of one template. All of its recursive calls share a visit, so that they come to an end. */
    private static final class Visits {
        final Map<ValueSet, Visit> byDot = new HashMap<>(4);
        final Visit recursive = new Visit();
        int open;
    }

    private final KeyReads reads;
    private final SymbolicHeap heap;
    private final FunctionEffects effects;
    private final List<String> definedNames;
    private final IdentityHashMap<Template, Visits> visits = new IdentityHashMap<>();
    private final Map<String, Optional<TemplateFile>> inlines = new HashMap<>();
    private TemplateSet templates;
    private int pass;

    CallGraph(List<TemplateFile> files, SymbolicHeap heap, KeyReads reads) {
        this.reads = reads;
        this.heap = heap;
        this.effects = new FunctionEffects(heap, this);
        this.templates = TemplateSet.EMPTY.with(files);
        this.definedNames = files.stream()
                .flatMap(file -> file.templates().keySet().stream())
                .distinct()
                .toList();
    }

    /** Walks the files again and again, until what they store in maps changes nothing that was concluded. */
    void run(Map<String, ValueSet> dotsOfFiles) {
        int revision;
        do {
            pass++;
            revision = heap.revision();
            dotsOfFiles.forEach(this::call);
        } while (heap.revision() != revision);
    }

    @Override
    public ValueSet include(ValueSet names, ValueSet dot) {
        List<ValueSet> written = new ArrayList<>();
        for (Object name : names.mayBeUnknown() ? definedNames : names.scalars()) {
            written.add(call(Fmt.value(name), dot));
        }
        return ValueSet.anyOf(written);
    }

    @Override
    public ValueSet tpl(ValueSet texts, ValueSet dot) {
        List<ValueSet> written = new ArrayList<>(List.of(texts.mayBeUnknown() ? ValueSet.UNKNOWN : ValueSet.NIL));
        for (Object text : texts.scalars()) {
            written.add(ValueSet.isTemplate(text) ? inline((String) text, dot) : ValueSet.of(text));
        }
        return ValueSet.anyOf(written);
    }

    private ValueSet inline(String text, ValueSet dot) {
        TemplateFile file = text.contains("{{")
                ? inlines.computeIfAbsent(text, CallGraph::parsed).orElse(null)
                : null;
        if (file == null) {
            return mentioned(text, dot);
        }
        TemplateSet outer = templates;
        templates = file.templates().size() > 1 ? outer.with(List.of(file)) : outer;
        ValueSet written = call(file.main(), dot);
        templates = outer;
        return written;
    }

    private static Optional<TemplateFile> parsed(String text) {
        try {
            return Optional.of(TemplateFile.parse(new Source("", text), HelmFunctions.TABLE::has));
        } catch (SyntaxError e) {
            return Optional.empty();
        }
    }

    private ValueSet mentioned(String piece, ValueSet dot) {
        ValueSet written = ValueSet.UNKNOWN;
        for (Matcher mention = MENTION.matcher(CheckedText.of(piece)); mention.find(); ) {
            ValueSet value = dot;
            for (String key : GoString.split("Values" + mention.group(1), ".")) {
                value = heap.get(value, key);
            }
            written = written.or(heap.consume(value));
        }
        return written;
    }

    private ValueSet call(String name, ValueSet dot) {
        Template template = templates.find(name);
        return template == null ? ValueSet.NIL : call(template, dot);
    }

    private ValueSet call(Template template, ValueSet dot) {
        Budget.checkInterrupt();
        Visits all = visits.computeIfAbsent(template, absent -> new Visits());
        Visit visit = all.open > 0 ? all.recursive : all.byDot.computeIfAbsent(dot, absent -> new Visit());
        ValueSet before = visit.dot;
        visit.dot = before.or(dot);
        if (all.open < 2 && (visit.pass < pass || !visit.dot.equals(before))) {
            visit.pass = pass;
            all.open++;
            walk(template, visit, visit == all.recursive);
            all.open--;
        }
        return visit.written;
    }

    private void walk(Template template, Visit visit, boolean untilSteady) {
        List<Object> before;
        do {
            before = List.of(visit.dot, visit.written, heap.revision());
            ValueSet written = new TemplateWalker(heap, effects, this, reads, visit.made).through(template, visit.dot);
            visit.written = visit.written.or(untilSteady ? written.blurred() : written);
        } while (untilSteady && !before.equals(List.of(visit.dot, visit.written, heap.revision())));
    }
}
