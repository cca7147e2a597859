package dev.pintle.chart.internal.advice;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.UserValuesMerger.GivenValues;
import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.values.ValuesSource;
import dev.pintle.chart.internal.yaml.YamlPitfalls;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.syntax.SyntaxError;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The mistakes in a user's values for one chart. Call it inside {@link Budget#run}. */
public final class ValuesAdvice {
    private static final Comparator<Advice> BY_LINE = Comparator.comparingInt(
            advice -> advice.position() == null ? 0 : advice.position().line());

    private final GivenValues given;
    private final List<YamlPitfalls> files = new ArrayList<>();
    private final ParseCache cache;
    private final LoadedChart chart;
    private final Set<Advice.Kind> wanted;
    private @Nullable DeclaredKeys declarations;

    /** Only the wanted kinds are looked for. */
    public ValuesAdvice(LoadedChart chart, GivenValues given, ParseCache cache, Set<Advice.Kind> wanted) {
        this.wanted = wanted;
        this.chart = chart;
        this.given = given;
        this.cache = cache;
        for (ValuesSource source : given.sources()) {
            if (source instanceof ValuesSource.File file) {
                files.add(ValuesFile.pitfallsIn(file.name(), file.content()));
            }
        }
    }

    /** What needs no render, and so can explain one that fails. */
    public List<Advice> onKeys(ComposedChart enabled) {
        List<Advice> found = new ArrayList<>();
        files.forEach(file -> file.repeatedKeys().forEach(key -> found.add(repeated(key))));
        if (given.dict().size() > 0) {
            try {
                found.addAll(againstChart(enabled, found));
            } catch (Failure | SyntaxError | LimitExceeded e) {
                // The search turns all subcharts on, which the command does not, so this is no fault of the command.
                List<ValuePath> keys =
                        given.dict().keys().stream().map(ValuePath.ROOT::then).toList();
                found.add(Advice.unchecked(
                        "unused keys and changed scalars", keys, "with all subcharts on: " + e.getMessage()));
            }
        }
        return inOrder(found);
    }

    private List<Advice> againstChart(ComposedChart enabled, List<Advice> earlier) {
        List<Advice> found = new ArrayList<>();
        Composition everything = Composition.withAllSubcharts(chart, given.dict());
        DeclaredKeys declared = new DeclaredKeys(everything.chart());
        declarations = declared;
        for (YamlPitfalls file : files) {

            file.renamedKeys().stream()
                    .filter(key -> declared.defaultAt(new ValuePath(key.path())) == null && !isNumeral(key.written()))
                    .map(ValuesAdvice::renamed)
                    .forEach(found::add);
        }
        Set<Position> told = Stream.concat(earlier.stream(), found.stream())
                .map(Advice::position)
                .collect(Collectors.toSet());
        Predicate<Position> isExcused =
                key -> told.contains(key) || files.stream().anyMatch(file -> file.holdsAnchor(key));
        if (wanted.contains(Advice.Kind.UNUSED_KEY)) {
            found.addAll(new UnusedKeys(given, everything, declared)
                    .find(enabled, cache, isExcused, wanted.contains(Advice.Kind.UNCHECKED_VALUES)));
        }
        return found;
    }

    /**
     * Call {@link #onKeys} first.
     *
     * @param renderer gives the output for other values, or throws {@link Failure}
     */
    public List<Advice> onScalars(Supplier<Map<String, String>> output, Function<Dict, Map<String, String>> renderer) {
        List<YamlPitfalls.Respelt> scalars =
                files.stream().flatMap(file -> file.respelt().stream()).toList();
        return declarations == null || scalars.isEmpty() || !wanted.contains(Advice.Kind.CHANGED_SCALAR)
                ? List.of()
                : inOrder(new ChangedScalars(given.dict(), declarations, output.get(), renderer).among(scalars));
    }

    /** Both kinds, or those on keys alone if the chart does not render. */
    public List<Advice> all(ComposedChart enabled, Function<Dict, Map<String, String>> renderer) {
        List<Advice> found = new ArrayList<>(onKeys(enabled));
        found.addAll(Advice.unlessBroken(() -> onScalars(() -> renderer.apply(given.dict()), renderer)));
        return inOrder(found);
    }

    /** As one error. */
    public static Failure refusal(List<Advice> mistakes) {
        return new Failure(mistakes.stream()
                .map(Advice::toString)
                .collect(Collectors.joining("\n  ", "the values have mistakes, and are checked strictly:\n  ", "")));
    }

    /** Ports and status codes are keys as they are meant, however Go prints them. */
    private static boolean isNumeral(String key) {
        return key.matches("[1-9][0-9]*");
    }

    private static Advice repeated(YamlPitfalls.RepeatedKey key) {
        return new Advice(
                Advice.Kind.DUPLICATE_KEY,
                new ValuePath(key.path()) + " is a duplicate key, and replaces all that line "
                        + key.first().line() + " set",
                key.again());
    }

    private static Advice renamed(YamlPitfalls.RenamedKey key) {
        return new Advice(
                Advice.Kind.CHANGED_SCALAR,
                "the key " + key.written() + " is read as " + new ValuePath(key.path()).name() + "; put it in quotes",
                key.position());
    }

    /** The wanted kinds: mistakes by file as they were given, then by line, and last what is unchecked. An alias can lead to one place twice. */
    private List<Advice> inOrder(List<Advice> found) {
        List<String> names = given.sources().stream()
                .flatMap(source -> source instanceof ValuesSource.File file ? Stream.of(file.name()) : Stream.empty())
                .toList();
        Set<List<Object>> seen = new HashSet<>();
        Stream<Advice> mistakes = found.stream()
                .filter(Advice::isMistake)
                .filter(advice -> seen.add(List.of(advice.kind(), requireNonNull(advice.position()))))
                .sorted(Comparator.<Advice>comparingLong(advice -> Integer.toUnsignedLong(
                                names.indexOf(requireNonNull(advice.position()).file())))
                        .thenComparing(BY_LINE));
        return Stream.concat(mistakes, found.stream().filter(advice -> !advice.isMistake()))
                .filter(advice -> wanted.contains(advice.kind()))
                .toList();
    }
}
