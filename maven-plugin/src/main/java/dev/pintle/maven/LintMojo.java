package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.LintStep;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Checks each chart, as helm lint does. */
@Mojo(name = "lint", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
public final class LintMojo extends ValuesMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipLint", defaultValue = "false")
    boolean skipLint;

    /** Fails on lint's warnings too. */
    @Parameter(property = "pintle.strict", defaultValue = "false")
    boolean strict;

    /** The Kubernetes version that templates see. */
    @Parameter(property = "pintle.kubeVersion")
    @Nullable
    String kubeVersion;

    @Override
    boolean isSkipped() {
        return skipLint;
    }

    @Override
    ChartStep step() {
        return new LintStep(release(), values(), kubeVersion, strict);
    }
}
