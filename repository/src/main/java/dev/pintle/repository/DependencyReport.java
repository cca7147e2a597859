package dev.pintle.repository;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.repository.internal.dependency.ChartFolder;
import dev.pintle.repository.internal.index.Versions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How a chart's {@code charts/} compares with what it declares. Immutable. */
public final class DependencyReport {
    /** What {@code charts/} has for a dependency. */
    public enum State {
        OK,
        UNPACKED,
        MISSING,
        WRONG_VERSION,
        INVALID_VERSION,
        MISNAMED,
        CORRUPT,
        TOO_MANY_MATCHES
    }

    /** One declared dependency. */
    public static final class Entry {
        private final Dependency declared;
        private final State state;

        private Entry(Dependency declared, State state) {
            this.declared = declared;
            this.state = state;
        }

        public String name() {
            return GoString.text(declared.name());
        }

        /** The range, as it is declared. */
        public String version() {
            return GoString.text(declared.version());
        }

        public String repository() {
            return GoString.text(declared.repository());
        }

        public State state() {
            return state;
        }
    }

    private final LoadedChart chart;

    /** Each folder and archive in {@code charts/}, with its metadata if it is a chart. */
    private final SortedMap<Path, Optional<Metadata>> files = new TreeMap<>();

    private DependencyReport(Path path) {
        this.chart = ChartFolder.loadChart(path);
        ChartFolder.subchartFiles(path).stream()
                .filter(file -> Files.isDirectory(file) || file.toString().endsWith(".tgz"))
                .forEach(file -> files.put(file, metadataOf(file)));
    }

    /**
     * Reads a chart folder or a packaged chart.
     *
     * @throws RepositoryException if it does not load
     */
    public static DependencyReport of(Path chart) {
        return RepositoryException.guard(() -> new DependencyReport(chart));
    }

    /** Empty if the chart does not even have an empty list of them. */
    public Optional<List<Entry>> entries() {
        return Optional.ofNullable(chart.metadata().dependencies())
                .map(all ->
                        all.stream().map(each -> new Entry(each, stateOf(each))).toList());
    }

    /** The charts in {@code charts/} that are not declared. */
    public List<Path> undeclared() {
        Set<String> names = requireNonNullElse(chart.metadata().dependencies(), List.<Dependency>of()).stream()
                .map(Dependency::name)
                .collect(Collectors.toSet());
        return filesWhere(metadata ->
                metadata.isPresent() && !names.contains(metadata.get().name()));
    }

    /** The folders and archives there that are no charts. */
    public List<Path> unreadable() {
        return filesWhere(Optional::isEmpty);
    }

    private List<Path> filesWhere(Predicate<Optional<Metadata>> test) {
        return files.entrySet().stream()
                .filter(file -> test.test(file.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** An archive counts by its file's name. Of several, those do not count that belong to a chart with a longer name. */
    private State stateOf(Dependency dependency) {
        Pattern named = Pattern.compile(Pattern.quote(GoString.text(dependency.name())) + "-(.*)\\.tgz");
        SortedMap<String, Optional<Metadata>> archives = new TreeMap<>();
        files.forEach((file, metadata) -> {
            Matcher name = named.matcher(String.valueOf(file.getFileName()));
            if (name.matches()) {
                archives.put(name.group(1), metadata);
            }
        });
        if (archives.size() > 1) {
            archives.keySet().removeIf(version -> !Versions.isStrict(Versions.withoutV(version)));
        }
        if (archives.size() > 1) {
            return State.TOO_MANY_MATCHES;
        } else if (archives.size() == 1) {
            return archives.values()
                    .iterator()
                    .next()
                    .map(found -> judge(dependency, found, State.OK))
                    .orElse(State.CORRUPT);
        }
        return chart.subcharts().stream()
                .map(LoadedChart::metadata)
                .filter(found -> found.name().equals(dependency.name()))
                .reduce((earlier, later) -> later)
                .map(found -> judge(dependency, found, State.UNPACKED))
                .orElse(State.MISSING);
    }

    private static State judge(Dependency dependency, Metadata found, State ifMet) {
        try {
            return !found.name().equals(dependency.name())
                    ? State.MISNAMED
                    : VersionRange.parse(dependency.version()).allows(Version.parse(found.version()))
                                    || found.version().equals(dependency.version())
                            ? ifMet
                            : State.WRONG_VERSION;
        } catch (GoError e) {
            return State.INVALID_VERSION;
        }
    }

    private static Optional<Metadata> metadataOf(Path file) {
        try {
            return Optional.of(ChartFolder.loadChart(file).metadata());
        } catch (Failure notAChart) {
            return Optional.empty();
        }
    }
}
