package dev.pintle.testing.internal.path;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A parsed path, such as {@code spec.containers[?(@.name == "web")].image}. The empty one is the document. Immutable. */
public final class YamlPath {
    /** One part of a path: what it picks from a value of a document. */
    interface Step {
        Stream<Match> from(Match current, Match root);
    }

    private final List<Step> steps;

    YamlPath(List<Step> steps) {
        this.steps = steps;
    }

    /**
     * Parses a path.
     *
     * @throws GoError if it is malformed
     */
    public static YamlPath parse(String text) {
        return new YamlPathParser(text).whole();
    }

    public List<Match> find(@Nullable Object document) {
        Match root = Match.root(document);
        return from(root, root);
    }

    /** The last value that the path finds on its way, for saying where a missing one would be. */
    public Match nearest(@Nullable Object document) {
        Match root = Match.root(document);
        List<Match> found = List.of(root);
        for (Step step : steps) {
            List<Match> next = apply(step, found, root);
            if (next.isEmpty()) {
                break;
            }
            found = next;
        }
        return found.get(0);
    }

    List<Match> from(Match start, Match root) {
        List<Match> found = List.of(start);
        for (Step step : steps) {
            found = apply(step, found, root);
        }
        return found;
    }

    private static List<Match> apply(Step step, List<Match> found, Match root) {
        List<Match> next = new ArrayList<>();
        for (Match match : found) {
            Budget.checkInterrupt();
            step.from(match, root).forEach(next::add);
            Budget.checkGrowth(next);
        }
        return next;
    }

    static Step keys(List<String> keys) {
        return (current, root) -> current.value() instanceof Dict dict
                ? keys.stream().filter(dict::has).map(key -> new Match(dict.get(key), current, key))
                : Stream.empty();
    }

    /** The value itself and all below it, each before its children. */
    static Stream<Match> descendants(Match match) {
        return Stream.concat(Stream.of(match), match.children().flatMap(YamlPath::descendants));
    }

    /** A list has its items tested, and any other value is tested itself. */
    static Step where(PathFilter filter) {
        return (current, root) -> (current.value() instanceof Slice ? current.children() : Stream.of(current))
                .filter(candidate -> filter.accepts(candidate, root));
    }

    /** As Python's slices. A bound that is left out is null, and a negative one counts from the end. */
    static Step slice(@Nullable Integer from, @Nullable Integer to, int stride) {
        return (current, root) -> {
            if (!(current.value() instanceof Slice list)) {
                return Stream.empty();
            }
            int least = stride > 0 ? 0 : -1;
            int most = least + list.size();
            long first = from == null ? (stride > 0 ? least : most) : bound(from, list.size(), least, most);
            long end = to == null ? (stride > 0 ? most : least) : bound(to, list.size(), least, most);
            return LongStream.iterate(first, i -> stride > 0 ? i < end : i > end, i -> i + stride)
                    .mapToObj(i -> new Match(list.get((int) i), current, (int) i));
        };
    }

    static Step index(int index) {
        return (current, root) -> current.value() instanceof Slice list && index >= -list.size() && index < list.size()
                ? Stream.of(Math.floorMod(index, list.size())).map(i -> new Match(list.get(i), current, i))
                : Stream.empty();
    }

    private static int bound(int given, int size, int least, int most) {
        return Math.max(least, Math.min(most, given < 0 ? given + size : given));
    }
}
