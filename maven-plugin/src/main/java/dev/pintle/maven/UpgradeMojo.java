package dev.pintle.maven;

import dev.pintle.chart.Chart;
import dev.pintle.library.Pintle;
import dev.pintle.release.Release;
import dev.pintle.release.Upgrade;
import dev.pintle.release.WaitStrategy;
import java.time.Duration;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Upgrades each release to what the package goal made, or installs it. */
@Mojo(name = "upgrade", defaultPhase = LifecyclePhase.PRE_INTEGRATION_TEST, threadSafe = true)
public final class UpgradeMojo extends ValuesMojo {
    /** Waits until the objects are ready. */
    @Parameter(property = "pintle.wait", defaultValue = "true")
    boolean wait;

    /** For each hook and each wait. */
    @Parameter(property = "pintle.timeoutSeconds", defaultValue = "300")
    long timeoutSeconds;

    /** Creates the namespace on an install. */
    @Parameter(property = "pintle.createNamespace", defaultValue = "false")
    boolean createNamespace;

    /** Undoes a failed upgrade or install. */
    @Parameter(property = "pintle.rollbackOnFailure", defaultValue = "false")
    boolean rollbackOnFailure;

    /** Also deletes the claims, volumes, namespaces and CRDs that the chart no longer has. */
    @Parameter(property = "pintle.deleteData", defaultValue = "false")
    boolean deleteData;

    /** Does not try the writes as dry runs first. */
    @Parameter(property = "pintle.skipPreflight", defaultValue = "false")
    boolean skipPreflight;

    /** Deletes and recreates an object whose immutable field changes, unless it holds data. */
    @Parameter(property = "pintle.recreateImmutable", defaultValue = "false")
    boolean recreateImmutable;

    @Override
    void run(Pintle pintle, ChartEntry entry) {
        Chart chart = pintle.charts().load(packaged(entry));
        Release release = pintle.releases()
                .upgrade(Upgrade.of(releaseOf(entry), chart)
                        .installIfAbsent(true)
                        .values(valuesOf(pintle, entry))
                        .rendering(this::configureAdvice)
                        .createNamespace(createNamespace)
                        .rollbackOnFailure(rollbackOnFailure)
                        .deleteData(deleteData)
                        .preflight(!skipPreflight)
                        .recreateImmutable(recreateImmutable)
                        .waitStrategy(wait ? WaitStrategy.WATCHER : WaitStrategy.HOOK_ONLY)
                        .timeout(Duration.ofSeconds(timeoutSeconds)));
        getLog().info("Release " + release.name() + " in " + release.namespace() + " is at revision "
                + release.revision() + ", with " + release.chartName() + " " + release.chartVersion());
    }
}
