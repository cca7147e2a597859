package dev.pintle.maven;

import dev.pintle.library.Pintle;
import dev.pintle.repository.DependencyRequest;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Fills each chart's charts/ from its Chart.lock, or from Chart.yaml if there is no lock yet. */
@Mojo(name = "dependency-build", defaultPhase = LifecyclePhase.GENERATE_RESOURCES, threadSafe = true)
public final class DependencyBuildMojo extends RegistryMojo {
    /** Whether file:// dependencies and unpacked subcharts get their own first. */
    @Parameter(property = "pintle.recursive", defaultValue = "false")
    boolean recursive;

    @Override
    void run(Pintle pintle, ChartEntry entry) {
        if (serverId != null && registry == null) {
            getLog().warn("serverId is not used, since no registry says which host its login is for");
        }
        DependencyRequest request =
                DependencyRequest.of(entry.folder()).recursive(recursive).accessByUrl(this::accessTo);
        pintle.repositories()
                .buildDependencies(parseTimestamp(outputTimestamp)
                        .map(request::archiveTime)
                        .orElse(request));
    }
}
