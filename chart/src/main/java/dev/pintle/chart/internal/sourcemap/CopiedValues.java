package dev.pintle.chart.internal.sourcemap;

import dev.pintle.chart.internal.sourcemap.ReadsTracer.Read;
import dev.pintle.chart.internal.sourcemap.ReadsTracer.Run;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entry of the values that a part of the output is a copy of. The entry must look like that part, and must be
 * in what the template had read. If a template changed a scalar's type, as by {@code quote}, it is no copy.
 */
final class CopiedValues {
    /** Entries looked at, over all searches. After that, nothing is found. */
    private static final int MAX_STEPS = 20_000_000;

    private static final int MAX_DEPTH = 64;

    /**
     * A key, or an item of a list, in the output.
     *
     * @param parent the map or list that holds it
     * @param line the text of its line
     */
    record Part(
            List<Object> path,
            @Nullable Object parent,
            @Nullable Object value,
            String line) {}

    private int steps;

    /** For a value that an action printed after a key of the template's own. */
    Optional<Position> ofValue(@Nullable Object value, List<Read> reads, Run run) {
        int first = Math.max(0, Math.min(run.firstRead(), run.endOfReads() - 1));
        for (int i = run.endOfReads() - 1; i >= first && steps++ < MAX_STEPS; i--) {
            Dict.Entry entry = reads.get(i).entry();
            if (entry.origin() != null && resembles(entry.value(), value)) {
                return Optional.of(entry.origin());
            }
        }
        return Optional.empty();
    }

    /** For a part that an action printed with its key, as {@code toYaml} does. What was read last is searched first. */
    Optional<Position> ofPart(Part part, List<Read> reads, Run run) {
        Search search = new Search(part);
        for (int i = run.endOfReads() - 1; i >= 0 && search.best == null && steps < MAX_STEPS; i--) {
            Read read = reads.get(i);
            if (!isAllValues(read)) {
                search.visit(new ArrayList<>(List.of(read.key())), read.entry(), null);
            }
        }
        return Optional.ofNullable(search.best);
    }

    /** Helpers are handed the whole context, which says nothing of the values that they print. */
    private static boolean isAllValues(Read read) {
        return read.key().equals("Values") || (read.entry().value() instanceof Dict map && map.has("Values"));
    }

    /** Maps and lists may have been merged with others, and text may have been run by {@code tpl}. */
    private static boolean resembles(@Nullable Object given, @Nullable Object printed) {
        if (given instanceof Dict map && printed instanceof Dict copy) {
            return map.size() == 0 ? copy.size() == 0 : map.keys().stream().anyMatch(copy::has);
        } else if (given instanceof Slice list && printed instanceof Slice copy) {
            return (list.size() == 0) == (copy.size() == 0);
        } else if (given instanceof String text && text.contains("{{")) {
            return true;
        }
        return Objects.equals(asFloat(given), asFloat(printed));
    }

    private static @Nullable Object asFloat(@Nullable Object value) {
        return value instanceof Int integer ? (Object) integer.toDouble() : value;
    }

    private final class Search {
        private final Part part;
        private final Object last;
        private final String line;
        private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        private @Nullable Position best;
        private int bestScore = -1;

        Search(Part part) {
            this.part = part;
            this.last = part.path().get(part.path().size() - 1);
            this.line = part.line().strip();
        }

        /** An item of a list has no place of its own, so it comes with that of the list's key. */
        void visit(List<Object> path, Dict.Entry entry, @Nullable Object parent) {
            if (steps++ > MAX_STEPS || path.size() > MAX_DEPTH) {
                return;
            }
            Object step = path.get(path.size() - 1);
            Object value = entry.value();
            boolean isSameStep = step.equals(last) || (step instanceof Integer && last instanceof Integer);
            if (isSameStep && resembles(value, part.value())) {
                offer(entry.origin(), 1 + sharedSteps(path) + sharedNeighbours(parent));
            } else if (value instanceof String text && holdsLine(text)) {
                offer(entry.origin(), 0);
            }
            if (value instanceof Dict map && seen.add(map)) {
                map.entries().forEach(child -> descend(path, child.getKey(), child.getValue(), map));
            } else if (value instanceof Slice list && list.bytes() == null && seen.add(list)) {
                for (int i = 0; i < list.size(); i++) {
                    descend(path, i, new Dict.Entry(list.get(i), entry.origin()), list);
                }
            }
        }

        private void descend(List<Object> path, Object step, Dict.Entry entry, Object parent) {
            path.add(step);
            visit(path, entry, parent);
            path.remove(path.size() - 1);
        }

        /** Whether the text is YAML that a template copied out, or ran. */
        private boolean holdsLine(String text) {
            steps += text.length() / 64;
            return last instanceof String key
                    && text.contains(key + ":")
                    && text.lines()
                            .map(own -> own.contains("{{") ? own.substring(0, own.indexOf("{{")) : own)
                            .anyMatch(own -> own.contains(key + ":") && line.startsWith(own.strip()));
        }

        private void offer(@Nullable Position origin, int score) {
            if (origin != null && score > bestScore) {
                best = origin;
                bestScore = score;
            }
        }

        private int sharedSteps(List<Object> path) {
            int shared = 0;
            for (int back = 1; back <= Math.min(path.size(), part.path().size()); back++) {
                shared += path.get(path.size() - back)
                                .equals(part.path().get(part.path().size() - back))
                        ? 1
                        : 0;
            }
            return shared;
        }

        /** The template may have put items of its own first, so an item's name says more than its index. */
        private int sharedNeighbours(@Nullable Object parent) {
            if (parent instanceof Dict map && part.parent() instanceof Dict copy) {
                steps += map.size();
                return 2
                        * (int) map.keys().stream()
                                .filter(key -> copy.has(key) && resembles(map.get(key), copy.get(key)))
                                .count();
            }
            return 0;
        }
    }
}
