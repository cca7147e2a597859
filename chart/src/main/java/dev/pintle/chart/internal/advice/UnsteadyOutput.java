package dev.pintle.chart.internal.advice;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.manifest.SortedManifests;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.chart.internal.render.TemplateEngine;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.exec.Tracer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Supplier;

/**
 * Finds the calls that change the manifests on each upgrade. It renders an install, and then an upgrade whose {@code
 * lookup} finds the objects of that install. The upgrade is repeated for each random or time function that it calls,
 * with the results of all the others unchanged. So a result that is thrown away, or that a lookup replaces, is no fault.
 */
public final class UnsteadyOutput {
    /** Moves every field of a time of day and the date, so that even a coarse format shows it. */
    private static final Duration LATER = Duration.parse("P1DT1H1M1S");

    /** The most calls that are examined, since each costs a render. */
    private static final int MAX_TRIALS = 100;

    private final Supplier<Composition> composer;
    private final RenderSettings settings;
    private final ParseCache cache = new ParseCache();
    private final Clock clock;

    /** The supplier must give a new composition each time, since templates change their values. */
    public UnsteadyOutput(Supplier<Composition> composer, RenderSettings settings) {
        this.composer = composer;
        this.settings = settings;
        this.clock = Clock.fixed(settings.clock().instant(), settings.clock().getZone());
    }

    public List<Advice> find() {
        UnsteadyCalls calls = new UnsteadyCalls();
        Map<String, String> install = render(1, clock, settings.lookup(), calls);
        List<Advice> found = new ArrayList<>();
        calls.lookupsFor(install).forEach(site -> found.add(advice(site)));
        try {
            culprits(2, new InstalledObjects(install, settings.namespace())).forEach(site -> found.add(advice(site)));
        } catch (Failure e) {
            // The upgrade needs what only a cluster adds to an object, such as a status. Two installs tell the rest.
            culprits(1, settings.lookup()).stream()
                    .filter(site -> !calls.sharesAFileWithLookup(site))
                    .forEach(site -> found.add(advice(site)));
        }
        found.sort(Comparator.comparing(
                        (Advice advice) -> requireNonNull(advice.position()).file())
                .thenComparingInt(advice -> requireNonNull(advice.position()).line()));
        return found.stream().distinct().toList();
    }

    private List<UnsteadyCalls.Site> culprits(long revision, RenderSettings.ClusterLookup lookup) {
        UnsteadyCalls calls = new UnsteadyCalls();
        Map<String, String> output = render(revision, clock, lookup, calls);
        return calls.sites().stream()
                .limit(MAX_TRIALS)
                .filter(site -> {
                    Clock then = site.tellsTime() ? Clock.offset(clock, LATER) : clock;
                    return !output.equals(render(revision, then, lookup, calls.repeatedExcept(site)));
                })
                .toList();
    }

    private Map<String, String> render(long revision, Clock now, RenderSettings.ClusterLookup lookup, Tracer tracer) {
        SortedMap<String, String> outputs = TemplateEngine.renderPastRefusals(
                composer.get(), settings.forRevision(revision, now, lookup), cache, tracer);
        outputs.keySet().removeIf(SortedManifests::isNotes);
        return outputs;
    }

    private static Advice advice(UnsteadyCalls.Site site) {
        return new Advice(
                Advice.Kind.UNSTEADY_OUTPUT,
                site.isLookup()
                        ? "lookup makes the output depend on the cluster, and finds nothing under template"
                        : site.function() + " makes the output differ from run to run, so each upgrade changes it",
                site.position());
    }
}
