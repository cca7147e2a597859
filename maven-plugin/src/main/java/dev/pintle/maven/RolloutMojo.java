package dev.pintle.maven;

import dev.pintle.builds.PackagedCharts;
import dev.pintle.builds.RolloutOptions;
import org.apache.maven.plugins.annotations.Parameter;

/** What an upgrade and its plan share. */
abstract class RolloutMojo extends ValuesMojo {
    /** Takes the chart from where it is published, and not from the output directory. */
    @Parameter(property = "pintle.fromRegistry", defaultValue = "false")
    boolean fromRegistry;

    /** Creates the namespace on an install. */
    @Parameter(property = "pintle.createNamespace", defaultValue = "false")
    boolean createNamespace;

    /** Also deletes the claims, volumes, namespaces and CRDs that the chart no longer has. */
    @Parameter(property = "pintle.deleteData", defaultValue = "false")
    boolean deleteData;

    /** Does not try the writes as dry runs first. */
    @Parameter(property = "pintle.skipPreflight", defaultValue = "false")
    boolean skipPreflight;

    /** Deletes and recreates an object whose immutable field changes, unless it holds data. */
    @Parameter(property = "pintle.recreateImmutable", defaultValue = "false")
    boolean recreateImmutable;

    final RolloutOptions rollout() {
        return new RolloutOptions(
                new PackagedCharts(outputDirectory.toPath(), fromRegistry, registries(), signers()),
                values(),
                createNamespace,
                deleteData,
                skipPreflight,
                recreateImmutable);
    }
}
