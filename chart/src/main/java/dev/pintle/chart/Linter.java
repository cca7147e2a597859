package dev.pintle.chart;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.advice.Advice;
import dev.pintle.chart.internal.lint.LintAdviser;
import dev.pintle.chart.internal.lint.LintRun;
import dev.pintle.chart.internal.lint.LintTargets;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoValues;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks charts by the rules of {@code helm lint}. It is immutable and thread-safe, and writes no files. Interrupting
 * the caller ends the work with a {@link java.util.concurrent.CancellationException}.
 */
public final class Linter {
    private final RenderRequest request;
    private final LintTargets targets;
    private final boolean includesSubcharts;
    private final boolean advisesAuthors;

    private Linter(Builder builder) {
        this.advisesAuthors = builder.advisesAuthors;
        this.request = builder.request.build().under(ChartPolicy.standard());
        this.targets = new LintTargets(builder.workingFolder, !request.policy.isUntrusted());
        this.includesSubcharts = builder.includesSubcharts;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * A report for each chart folder or archive, in order, and after those one for each subchart if they were asked for.
     * A fault in a chart is reported, not thrown. Values that cannot be decrypted throw {@link ChartException},
     * as does a call that is out of time.
     *
     * <p>As in Helm, a chart leaves its defaults in the nested maps of the values, where the later charts of the same
     * call see them. Separate calls share nothing.
     */
    public List<LintReport> lint(List<Path> charts) {
        return ChartException.guard(request.limits(), () -> {
            List<LintTargets.Target> all =
                    new ArrayList<>(charts.stream().map(targets::at).toList());
            if (includesSubcharts) {
                charts.forEach(chart -> all.addAll(targets.subchartsOf(chart)));
            }
            Values values = valuesFor(charts);
            RenderSecrets secrets = values.secrets();
            Consumer<Warning> listener = Warning.masking(secrets, request.warningListener);
            LintRun run = new LintRun(
                    request.settings,
                    GoValues.deepCopyOf(values.dict()),
                    request.validatesSchema ? request.schemaFetcher::fetch : null,
                    Warning.sink(listener));
            List<LintAdviser> advisers = new ArrayList<>();
            List<LintReport> reports = new ArrayList<>();
            for (LintTargets.Target chart : all) {
                // A chart's advice covers its subcharts, and the values were not written for them alone.
                boolean isGiven = reports.size() < charts.size();
                reports.add(report(
                        chart,
                        run,
                        loaded -> advisers.addAll(
                                isGiven
                                        ? List.of(new LintAdviser(
                                                loaded, request.settings, values.given(), request.wantedAdvice))
                                        : List.of())));
            }
            return advised(reports, advisers, listener).stream()
                    .map(report -> report.masked(secrets))
                    .toList();
        });
    }

    /** The charts of one call share their values, so the first one decides whether files from SOPS are decrypted. */
    private Values valuesFor(List<Path> charts) {
        if (!request.values.hasEncryptedFiles() || charts.isEmpty()) {
            return request.values;
        }
        LoadedChart first;
        try {
            targets.checkLinks(charts.get(0));
            first = ChartLoader.load(targets.workingFolder().resolve(charts.get(0)), Warnings.IGNORED);
        } catch (Failure reportedLater) {
            return request.values;
        }
        return request.values.forChart(first, new ParseCache());
    }

    private List<LintReport> advised(List<LintReport> reports, List<LintAdviser> advisers, Consumer<Warning> listener) {
        List<Advice> onValues = advisers.stream()
                .filter(adviser -> request.valuesCheck != ValuesCheck.OFF)
                .flatMap(adviser -> adviser.onValues().stream())
                .toList();
        List<Advice> mistakes = mistakesAmong(onValues, advisers.size());
        boolean isStrict = request.valuesCheck == ValuesCheck.STRICT;
        Stream.concat(
                        isStrict
                                ? onValues.stream()
                                        .filter(advice -> !advice.isMistake())
                                        .distinct()
                                : mistakes.stream(),
                        advisers.stream()
                                .filter(adviser -> advisesAuthors && request.isHeard)
                                .flatMap(adviser -> adviser.onChart().stream()))
                .forEach(advice -> listener.accept(Warning.of(advice)));
        if (isStrict && !mistakes.isEmpty()) {
            reports.set(0, reports.get(0).withErrors(mistakes));
        }
        return List.copyOf(reports);
    }

    /** A key is unused only if none of the charts uses it. */
    private static List<Advice> mistakesAmong(List<Advice> onValues, int charts) {
        Map<List<Object>, List<Advice>> byPlace = onValues.stream()
                .filter(Advice::isMistake)
                .collect(Collectors.groupingBy(
                        advice -> List.of(advice.kind(), requireNonNull(advice.position())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byPlace.values().stream()
                .filter(same -> same.get(0).kind() != Advice.Kind.UNUSED_KEY || same.size() == charts)
                .map(same -> same.get(0))
                .toList();
    }

    private LintReport report(LintTargets.Target target, LintRun run, Consumer<LoadedChart> loaded) {
        Path chart = target.path();
        try {
            return new LintReport(
                    chart,
                    Budget.limited(() -> run.check(target.opener().get(), loaded)).stream()
                            .map(Finding::new)
                            .toList(),
                    null);
        } catch (Failure e) {
            return new LintReport(chart, List.of(), GoString.text(e.helmMessage()));
        } catch (LimitExceeded e) {
            return new LintReport(chart, List.of(), GoString.text(e.getMessage()));
        }
    }

    /** The settings that {@link RenderRequest.Builder} has too mean the same here. */
    public static final class Builder {
        private final RenderRequest.Builder request =
                RenderRequest.builder().releaseName("test-release").revision(0);
        private Path workingFolder = Path.of("");
        private boolean includesSubcharts;

        private boolean advisesAuthors = true;

        private Builder() {}

        /** Under {@code STRICT}, mistakes in the values are errors in the first chart's report. */
        public Builder checkValues(ValuesCheck check) {
            request.checkValues(check);
            return this;
        }

        /** Whether to warn of faults that Helm passes, such as a condition that never resolves. On by default. */
        public Builder adviseAuthors(boolean advise) {
            this.advisesAuthors = advise;
            return this;
        }

        /** Stops the search for one kind of advice, on values or for authors. Calls add up. */
        public Builder silence(Warning.Kind kind) {
            request.silence(kind);
            return this;
        }

        /** The user's values, which override the chart's own. */
        public Builder values(Values values) {
            request.values(values);
            return this;
        }

        public Builder namespace(String namespace) {
            request.namespace(namespace);
            return this;
        }

        /**
         * What templates see, and what decides which APIs are deprecated.
         *
         * @throws ChartException if it is no version
         */
        public Builder kubeVersion(String version) {
            request.kubeVersion(version);
            return this;
        }

        /** Whether the values are checked against {@code values.schema.json}. */
        public Builder validateSchema(boolean validate) {
            request.validateSchema(validate);
            return this;
        }

        /** What the charts may reach and use. Calls add up, so none can undo another. */
        public Builder policy(ChartPolicy policy) {
            request.policy(policy);
            return this;
        }

        /** Fetches the schemas that a chart's schema refers to. */
        public Builder schemaFetcher(SchemaFetcher fetcher) {
            request.schemaFetcher(fetcher);
            return this;
        }

        /** The time that templates see. */
        public Builder clock(Clock clock) {
            request.clock(clock);
            return this;
        }

        /** Hears what is no finding in Helm, such as a call of {@code fail} or an unmet {@code required}. */
        public Builder onWarning(Consumer<Warning> listener) {
            request.onWarning(listener);
            return this;
        }

        /** Whether each chart under {@code charts/}, in a folder or an archive, is also linted by itself, with the same values. */
        public Builder subcharts(boolean include) {
            this.includesSubcharts = include;
            return this;
        }

        /** What relative paths start from, in place of the process's working folder. */
        public Builder workingFolder(Path folder) {
            this.workingFolder = requireNonNull(folder);
            return this;
        }

        public Linter build() {
            return new Linter(this);
        }
    }
}
