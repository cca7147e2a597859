package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.ValidateStep;
import java.io.File;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Checks each chart's objects against the schemas of Kubernetes, with no cluster. */
@Mojo(name = "validate", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
public final class ValidateMojo extends ValuesMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipValidate", defaultValue = "false")
    boolean skipValidate;

    /** The Kubernetes version that templates see. */
    @Parameter(property = "pintle.kubeVersion")
    @Nullable
    String kubeVersion;

    /** More API versions for templates to see. */
    @Parameter(property = "pintle.apiVersions")
    List<String> apiVersions = List.of();

    /** Files or folders with the CRDs of the custom resources in the chart. */
    @Parameter(property = "pintle.crds")
    List<File> crds = List.of();

    /** Renders once with each file in the chart's ci/ that ends in -values.yaml. */
    @Parameter(property = "pintle.ciValues", defaultValue = "false")
    boolean ciValues;

    @Override
    boolean isSkipped() {
        return skipValidate;
    }

    @Override
    ChartStep step() {
        return new ValidateStep(
                release(), values(), kubeVersion, Parameters.texts(apiVersions), Parameters.paths(crds), ciValues);
    }
}
