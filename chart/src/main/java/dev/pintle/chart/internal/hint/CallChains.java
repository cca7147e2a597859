package dev.pintle.chart.internal.hint;

import dev.pintle.chart.internal.report.Diagnosis;
import dev.pintle.gotemplate.internal.syntax.Site;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns a chain of calls into a diagnosis. A {@code tpl} string is in no template that the user could open. */
public final class CallChains {
    private CallChains() {}

    /** Diagnoses a chain of sites, innermost first, that ends in a file. A {@code tpl} string is sought in the values. */
    public static Diagnosis diagnose(List<Site> chain, Diagnosis.Excerpt excerpt, List<String> hints, Dict values) {
        List<Site> inFiles =
                chain.stream().distinct().filter(site -> !isInline(site)).toList();
        List<String> all = new ArrayList<>();
        Site innermost = chain.get(0);
        if (isInline(innermost)) {
            all.add("the cause is on line " + innermost.position().line() + " of the string that tpl ran"
                    + originOf(innermost.source().text(), values)
                            .map(at -> ", which is set at " + at.file() + ":" + at.line())
                            .orElse(""));
        }
        all.addAll(hints);
        return new Diagnosis(inFiles.get(0), inFiles.subList(1, inFiles.size()), excerpt, all);
    }

    /** Whether the site is in a {@code tpl} string, whose name, unlike a file's, has no chart in front. */
    private static boolean isInline(Site site) {
        return !site.source().name().contains("/");
    }

    /** Where the values hold this text, if just one place does. Templates can make values contain themselves. */
    private static Optional<Position> originOf(String text, Dict values) {
        Set<Position> origins = new HashSet<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Dict.Entry> open = new ArrayDeque<>(List.of(new Dict.Entry(values, null)));
        while (!open.isEmpty()) {
            Dict.Entry entry = open.pop();
            if (entry.value() instanceof Dict dict && seen.add(dict)) {
                dict.entries().forEach(child -> open.push(child.getValue()));
            } else if (entry.value() instanceof Slice slice && seen.add(slice)) {
                slice.items().forEach(item -> open.push(new Dict.Entry(item, entry.origin())));
            } else if (text.equals(entry.value()) && entry.origin() != null) {
                origins.add(entry.origin());
            }
        }
        return origins.size() == 1 ? origins.stream().findFirst() : Optional.empty();
    }
}
