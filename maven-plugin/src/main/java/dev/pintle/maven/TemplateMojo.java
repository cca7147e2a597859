package dev.pintle.maven;

import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.library.Pintle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Renders each chart, without a cluster, into RELEASE.yaml in the output directory. */
@Mojo(name = "template", defaultPhase = LifecyclePhase.TEST, threadSafe = true)
public final class TemplateMojo extends ValuesMojo {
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
    void run(Pintle pintle, ChartEntry entry) throws IOException {
        String release = releaseOf(entry);
        RenderRequest.Builder request = pintle.charts()
                .request()
                .releaseName(release)
                .values(valuesOf(pintle, entry))
                .apiVersions(apiVersions);
        configureAdvice(request);
        Optional.ofNullable(kubeVersion).ifPresent(request::kubeVersion);
        Rendering rendering = load(pintle, entry).render(request.build());
        Path file = Files.createDirectories(outputDirectory.toPath()).resolve(release + ".yaml");
        getLog().info("Rendered " + (includeCrds ? rendering : rendering.withoutCrds()).writeTo(file));
    }
}
