package dev.pintle.chart.internal.reach;

import dev.pintle.chart.internal.reach.Heap.Cell;
import dev.pintle.chart.internal.render.HelmFunctions;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.exec.TemplateSet;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.syntax.TemplateFile;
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
final class CallGraph implements Effects.Calls {
    /** In a piece of a template, or one with other delimiters, which does not parse by itself. */
    private static final Pattern MENTION = Pattern.compile("\\.Values((?:\\.\\w++)*+)");

    /** The walks of one template with one dot. */
    private static final class Visit {
        final IdentityHashMap<Expression, Cell> made = new IdentityHashMap<>(4);
        Possible dot = Possible.NIL;
        Possible written = Possible.NIL;
        int pass;
    }

    /** What is known of one template. All of its recursive calls share a visit, so that they come to an end. */
    private static final class Visits {
        final Map<Possible, Visit> byDot = new HashMap<>(4);
        final Visit recursive = new Visit();
        int open;
    }

    private final Ledger ledger;
    private final Heap heap;
    private final Effects effects;
    private final List<String> definedNames;
    private final IdentityHashMap<Template, Visits> visits = new IdentityHashMap<>();
    private final Map<String, Optional<TemplateFile>> inlines = new HashMap<>();
    private TemplateSet templates;
    private int pass;

    CallGraph(List<TemplateFile> files, Heap heap, Ledger ledger) {
        this.ledger = ledger;
        this.heap = heap;
        this.effects = new Effects(heap, this);
        this.templates = TemplateSet.EMPTY.with(files);
        this.definedNames = files.stream()
                .flatMap(file -> file.templates().keySet().stream())
                .distinct()
                .toList();
    }

    /** Walks the files again and again, until what they store in maps changes nothing that was concluded. */
    void run(Map<String, Possible> dotsOfFiles) {
        int revision;
        do {
            pass++;
            revision = heap.revision();
            dotsOfFiles.forEach(this::call);
        } while (heap.revision() != revision);
    }

    @Override
    public Possible include(Possible names, Possible dot) {
        List<Possible> written = new ArrayList<>();
        for (Object name : names.mayBeUnknown() ? definedNames : names.scalars()) {
            written.add(call(Fmt.value(name), dot));
        }
        return Possible.anyOf(written);
    }

    @Override
    public Possible tpl(Possible texts, Possible dot) {
        List<Possible> written = new ArrayList<>(List.of(texts.mayBeUnknown() ? Possible.UNKNOWN : Possible.NIL));
        for (Object text : texts.scalars()) {
            written.add(Possible.isTemplate(text) ? inline((String) text, dot) : Possible.of(text));
        }
        return Possible.anyOf(written);
    }

    private Possible inline(String text, Possible dot) {
        TemplateFile file = text.contains("{{")
                ? inlines.computeIfAbsent(text, CallGraph::parsed).orElse(null)
                : null;
        if (file == null) {
            return mentioned(text, dot);
        }
        TemplateSet outer = templates;
        templates = file.templates().size() > 1 ? outer.with(List.of(file)) : outer;
        Possible written = call(file.main(), dot);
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

    private Possible mentioned(String piece, Possible dot) {
        Possible written = Possible.UNKNOWN;
        for (Matcher mention = MENTION.matcher(piece); mention.find(); ) {
            Possible value = dot;
            for (String key : GoString.split("Values" + mention.group(1), ".")) {
                value = heap.get(value, key);
            }
            written = written.or(heap.consume(value));
        }
        return written;
    }

    private Possible call(String name, Possible dot) {
        Template template = templates.find(name);
        return template == null ? Possible.NIL : call(template, dot);
    }

    private Possible call(Template template, Possible dot) {
        Budget.checkInterrupt();
        Visits all = visits.computeIfAbsent(template, absent -> new Visits());
        Visit visit = all.open > 0 ? all.recursive : all.byDot.computeIfAbsent(dot, absent -> new Visit());
        Possible before = visit.dot;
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
            Possible written = new Walk(heap, effects, this, ledger, visit.made).through(template, visit.dot);
            visit.written = visit.written.or(untilSteady ? written.blurred() : written);
        } while (untilSteady && !before.equals(List.of(visit.dot, visit.written, heap.revision())));
    }
}
