package dev.pintle.builds;

import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.library.Pintle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Renders each chart, without a cluster, into RELEASE.yaml in the folder. */
public record TemplateStep(
        ReleaseOptions release,
        ValuesOptions values,
        @Nullable String kubeVersion,
        List<String> apiVersions,
        boolean includeCrds,
        Path folder)
        implements ReleaseStep {
    @Override
    public void run(Pintle pintle, BuildChart chart) throws IOException {
        String name = release.nameOf(chart);
        RenderRequest.Builder request = pintle.charts()
                .request()
                .releaseName(name)
                .values(values.of(pintle, chart))
                .apiVersions(apiVersions);
        values.configureAdvice(request);
        Optional.ofNullable(kubeVersion).ifPresent(request::kubeVersion);
        Rendering rendering = chart.load(pintle).render(request.build());
        Path file = Files.createDirectories(folder).resolve(name + ".yaml");
        chart.log.info("Rendered " + (includeCrds ? rendering : rendering.withoutCrds()).writeTo(file));
    }
}
