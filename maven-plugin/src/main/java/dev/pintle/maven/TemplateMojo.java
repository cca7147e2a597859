package dev.pintle.maven;

import dev.pintle.builds.ChartStep;
import dev.pintle.builds.TemplateStep;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Renders each chart, without a cluster, into RELEASE.yaml in the output directory. */
@Mojo(name = "template", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
public final class TemplateMojo extends ValuesMojo {
    /** Skips this goal. */
    @Parameter(property = "pintle.skipTemplate", defaultValue = "false")
    boolean skipTemplate;

    /** The Kubernetes version that templates see. */
    @Parameter(property = "pintle.kubeVersion")
    @Nullable
    String kubeVersion;

    /** More API versions for templates to see. */
    @Parameter(property = "pintle.apiVersions")
    List<String> apiVersions = List.of();

    /** Whether the files in crds/ are written too. */
    @Parameter(property = "pintle.includeCrds", defaultValue = "false")
    boolean includeCrds;

    @Override
    boolean isSkipped() {
        return skipTemplate;
    }

    @Override
    ChartStep step() {
        return new TemplateStep(
                release(), values(), kubeVersion, Parameters.texts(apiVersions), includeCrds, outputDirectory.toPath());
    }
}
