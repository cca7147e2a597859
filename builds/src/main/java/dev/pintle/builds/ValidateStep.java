package dev.pintle.builds;

import dev.pintle.chart.Finding;
import dev.pintle.library.Pintle;
import dev.pintle.testing.Validation;
import dev.pintle.testing.Validator;
import dev.pintle.testing.Violation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Renders each chart, and checks its objects against the schemas of Kubernetes with no cluster.
 *
 * @param crds files or folders with the CRDs of custom resources
 * @param ciValues whether it renders once with each {@code ci/*-values.yaml}
 */
public record ValidateStep(
        ReleaseOptions release,
        ValuesOptions values,
        @Nullable String kubeVersion,
        List<String> apiVersions,
        List<Path> crds,
        boolean ciValues)
        implements ReleaseStep {
    @Override
    public boolean isCheck() {
        return true;
    }

    @Override
    public void run(Pintle pintle, BuildChart chart) throws IOException {
        Validator.Builder validator = Validator.builder()
                .releaseName(release.nameOf(chart))
                .namespace(pintle.namespace())
                .apiVersions(apiVersions)
                .values(values.of(pintle, chart))
                .rendering(request -> values.configureAdvice(
                        request.schemaFetcher(pintle.charts().schemaFetcher())))
                .ciValues(ciValues)
                .environment(chart.project.environment())
                .workingFolder(chart.project.folder());
        Optional.ofNullable(kubeVersion).ifPresent(validator::kubeVersion);
        crds.forEach(validator::crds);
        Validation result = validator.build().validate(chart.load(pintle), chart.source.folder());
        result.warnings().forEach(warning -> chart.log.warn(warning.toString()));
        result.uncheckedKinds().forEach(kind -> chart.log.warn(kind + " is not checked: name its CRD in crds"));
        for (Violation violation : result.violations()) {
            if (violation.severity() == Finding.Severity.ERROR) {
                chart.log.error(violation.toString());
            } else {
                chart.log.warn(violation.toString());
            }
        }
        if (!result.passed()) {
            throw new BuildException(chart.name() + " is not valid: " + result.summary());
        }
        chart.log.info(chart.name() + ": " + result.summary());
    }
}
