package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.DependencyStep;
import dev.pintle.builds.OutputTimestamp;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Fills each chart's charts/ from its Chart.lock, or from Chart.yaml if there is no lock yet. */
@Mojo(name = "dependency-build", defaultPhase = LifecyclePhase.GENERATE_RESOURCES, threadSafe = true)
public final class DependencyBuildMojo extends RegistryMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipDependencyBuild", defaultValue = "false")
    boolean skipDependencyBuild;

    /** Whether file:// dependencies and unpacked subcharts get their own first. */
    @Parameter(property = "pintle.recursive", defaultValue = "false")
    boolean recursive;

    /** Takes only dependencies with the signature that pgpKeyring, cosignPublicKey or certificateIdentity asks for. */
    @Parameter(property = "pintle.verifyDependencies", defaultValue = "false")
    boolean verifyDependencies;

    @Override
    boolean isSkipped() {
        return skipDependencyBuild;
    }

    @Override
    ChartStep step() {
        return new DependencyStep(
                registries(),
                recursive,
                OutputTimestamp.parse(outputTimestamp),
                verifyDependencies ? Optional.of(signers()) : Optional.empty());
    }
}
