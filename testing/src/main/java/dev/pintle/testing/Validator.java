package dev.pintle.testing;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartException;
import dev.pintle.chart.Location;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.Values;
import dev.pintle.chart.Warning;
import dev.pintle.chart.internal.render.KubeVersion;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.testing.internal.validate.Crds;
import dev.pintle.testing.internal.validate.KindTable;
import dev.pintle.testing.internal.validate.RenderingCheck;
import dev.pintle.testing.internal.validate.SourceFiles;
import dev.pintle.testing.internal.validate.Target;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renders a chart and checks each object with no cluster, as the API server's strict validation would. It is immutable
 * and thread-safe. Interrupting the caller ends the work with a {@link java.util.concurrent.CancellationException}.
 */
public final class Validator {
    private final Target target;
    private final String releaseName;
    private final Values values;
    private final Consumer<RenderRequest.Builder> options;
    private final Crds crds;
    private final boolean usesCiValues;
    private final Map<String, String> environment;
    private final Path workingFolder;

    private Validator(Builder builder) {
        this.target = new Target(
                KubeVersion.parse(GoString.of(builder.kubeVersion)),
                GoString.of(builder.namespace),
                builder.apiVersions.stream().map(GoString::of).toList());
        this.releaseName = builder.releaseName;
        this.values = builder.values;
        this.options = builder.options;
        this.usesCiValues = builder.usesCiValues;
        this.environment = builder.environment;
        this.workingFolder = builder.workingFolder;
        this.crds = builder.crds.isEmpty() ? new Crds() : guard(() -> Crds.read(builder.crds, builder.workingFolder));
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The Kubernetes that the schemas of the built-in kinds are from, such as {@code 1.34.3}. */
    public static String schemaVersion() {
        return KindTable.version();
    }

    /**
     * Loads and validates a chart folder or archive. A chart that does not render is reported, not thrown.
     *
     * @throws ChartException if it does not load
     * @throws ValidationException if its {@code ci/} values were asked for, and cannot be listed
     */
    public Validation validate(Path chart) {
        return validate(Chart.load(workingFolder.resolve(chart)), chart);
    }

    /** For a chart that was loaded from this path. */
    public Validation validate(Chart chart, Path from) {
        return run(chart, requireNonNull(from));
    }

    /** For a chart that is not on this machine. Its templates go by their names, and it has no {@code ci/} values. */
    public Validation validate(Chart chart) {
        return run(chart, null);
    }

    private Validation run(Chart chart, @Nullable Path from) {
        Runs runs = new Runs(chart, new SourceFiles(workingFolder, from));
        List<Path> ciFiles = usesCiValues ? ciFilesOf(from) : List.of();
        List<String> names = ciFiles.stream()
                .map(file ->
                        runs.files.resolve(new Location(file.toString(), 0, 0)).file())
                .toList();
        if (ciFiles.isEmpty()) {
            runs.add(() -> values, List.of());
        }
        for (int i = 0; i < ciFiles.size(); i++) {
            Path file = ciFiles.get(i);
            String name = names.get(i);
            runs.add(() -> values.over(read(file, name)), List.of(name));
        }
        List<Violation> sorted = runs.violations.values().stream()
                .sorted(Comparator.comparing(
                        violation -> violation.location().orElse(new Location("", 0, 0)),
                        Comparator.comparing(Location::file).thenComparingInt(Location::line)))
                .toList();
        return new Validation(workingFolder, from, sorted, runs.unchecked, runs.warnings.values(), names, runs.objects);
    }

    /** They are read from the folder, since {@code .helmignore} often keeps them out of the chart. */
    private List<Path> ciFilesOf(@Nullable Path chart) {
        if (chart == null || !Files.isDirectory(workingFolder.resolve(chart))) {
            throw new ValidationException(
                    "the values in ci/ are read only from a chart folder, not from an archive", null);
        }
        Path folder = workingFolder.resolve(chart).resolve("ci").toAbsolutePath();
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith("-values.yaml") && !Files.isDirectory(file))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw unreadable(folder, e);
        }
    }

    private Values read(Path file, String name) {
        try (InputStream in = Files.newInputStream(file)) {
            return Values.builder(environment, workingFolder).yaml(name, in).build();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static ValidationException unreadable(Path file, IOException cause) {
        return new ValidationException(
                GoString.text(Failure.reading(file, cause).getMessage()), cause);
    }

    private static <T> T guard(Supplier<T> work) {
        try {
            return Budget.run(work);
        } catch (Failure | GoError | LimitExceeded e) {
            throw new ValidationException(GoString.text(String.valueOf(e.getMessage())), e.getCause());
        }
    }

    /** What the renders of one chart have found so far. */
    private final class Runs {
        private final Chart chart;
        private final SourceFiles files;
        private final Map<List<Object>, Violation> violations = new LinkedHashMap<>();
        private final Set<Validation.UncheckedKind> unchecked = new TreeSet<>(Comparator.comparing(Object::toString));
        private final Map<String, Warning> warnings = new LinkedHashMap<>();
        private int objects;

        Runs(Chart chart, SourceFiles files) {
            this.chart = chart;
            this.files = files;
        }

        void add(Supplier<Values> given, List<String> ciFile) {
            for (Violation violation : check(given)) {
                Violation earlier = violations.get(violation.identity());
                Stream<String> before = earlier == null ? Stream.of() : earlier.ciValues().stream();
                violations.put(
                        violation.identity(),
                        violation.foundWith(Stream.concat(before, ciFile.stream())
                                .distinct()
                                .toList()));
            }
        }

        private List<Violation> check(Supplier<Values> given) {
            Rendering rendering;
            try {
                rendering = chart.render(request(given.get()));
            } catch (ChartException e) {
                return List.of(renderFailure(e));
            }
            RenderingCheck.Result result = guard(() -> new RenderingCheck(rendering).run(target, crds));
            objects += result.objects();
            result.unchecked()
                    .forEach(object -> unchecked.add(new Validation.UncheckedKind(object.apiVersion(), object.kind())));
            return result.faults().stream()
                    .map(fault -> new Violation(
                            Violation.Rule.valueOf(fault.kind().name()),
                            fault.message(),
                            fault.subject(),
                            fault.field(),
                            locate(fault.template()),
                            locate(fault.value()),
                            List.of()))
                    .toList();
        }

        private RenderRequest request(Values given) {
            RenderRequest.Builder request = RenderRequest.builder();
            options.accept(request);
            return request.releaseName(releaseName)
                    .namespace(GoString.text(target.namespace()))
                    .kubeVersion(GoString.text(target.kubeVersion().version()))
                    .apiVersions(
                            target.apiVersions().stream().map(GoString::text).toList())
                    .values(given)
                    .onWarning(warning -> warnings.putIfAbsent(warning.toString(), warning))
                    .build();
        }

        private Violation renderFailure(ChartException failure) {
            Stream<String> hints = failure.explanation().stream().flatMap(explanation -> explanation.hints().stream());
            return new Violation(
                    Violation.Rule.RENDER_FAILED,
                    Stream.concat(Stream.of(String.valueOf(failure.getMessage()).strip()), hints)
                            .collect(Collectors.joining("\n  ")),
                    new RenderingCheck.Subject("", "", ""),
                    "",
                    failure.location().map(files::resolve).orElse(null),
                    null,
                    List.of());
        }

        private @Nullable Location locate(@Nullable Position position) {
            return position == null
                    ? null
                    : files.resolve(new Location(
                            GoString.text(position.file()),
                            position.line(),
                            position.isInFile() ? position.column() : 0));
        }
    }

    /** The settings that {@link RenderRequest.Builder} has too mean the same here, and have the same defaults. */
    public static final class Builder {
        private String releaseName = "release-name";
        private String namespace = "default";
        private String kubeVersion = KubeVersion.DEFAULT.version();
        private List<String> apiVersions = List.of();
        private Values values = Values.empty();
        private Consumer<RenderRequest.Builder> options = request -> {};
        private final List<Path> crds = new ArrayList<>();
        private boolean usesCiValues;
        private Map<String, String> environment = Map.of();
        private Path workingFolder = Path.of("");

        private Builder() {}

        /**
         * {@code .Release.Name}.
         *
         * @throws ChartException if it is no name for a release
         */
        public Builder releaseName(String name) {
            RenderRequest.builder().releaseName(name);
            this.releaseName = name;
            return this;
        }

        public Builder namespace(String namespace) {
            this.namespace = requireNonNull(namespace);
            return this;
        }

        /**
         * What templates see, and what decides which APIs have been removed.
         *
         * @throws ChartException if it is no version
         */
        public Builder kubeVersion(String version) {
            RenderRequest.builder().kubeVersion(version);
            this.kubeVersion = version;
            return this;
        }

        /** A kind that is named here, as in {@code apps/v2/Deployment}, is taken to exist even if no schema has it. */
        public Builder apiVersions(Collection<String> apiVersions) {
            this.apiVersions = List.copyOf(apiVersions);
            return this;
        }

        /** The user's values, which override the chart's own and those in {@code ci/}. */
        public Builder values(Values values) {
            this.values = requireNonNull(values);
            return this;
        }

        /**
         * Any other setting of the render, such as a post-renderer. The settings of this builder win, and warnings go to
         * the result. Calls add up.
         */
        public Builder rendering(Consumer<RenderRequest.Builder> more) {
            this.options = options.andThen(more);
            return this;
        }

        /** Adds the CRDs in a YAML or JSON file, or in those at any depth of a folder. The chart's own CRDs win. */
        public Builder crds(Path fileOrFolder) {
            crds.add(requireNonNull(fileOrFolder));
            return this;
        }

        /** Whether to render once with each {@code ci/*-values.yaml}, as chart-testing does. A chart with none renders once. */
        public Builder ciValues(boolean use) {
            this.usesCiValues = use;
            return this;
        }

        /** The variables that say where the keys are, for a file in {@code ci/} that is from SOPS. */
        public Builder environment(Map<String, String> variables) {
            this.environment = Map.copyOf(variables);
            return this;
        }

        /** What relative paths start from, in arguments and in locations, in place of the process's working folder. */
        public Builder workingFolder(Path folder) {
            this.workingFolder = requireNonNull(folder);
            return this;
        }

        /**
         * Reads the CRDs.
         *
         * @throws ValidationException if a path to them cannot be read, does not parse or holds none
         */
        public Validator build() {
            return new Validator(this);
        }
    }
}
