package dev.pintle.maven;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.library.Pintle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes each chart as NAME-VERSION.tgz into the output directory. */
@Mojo(name = "package", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class PackageMojo extends PintleMojo {
    @Override
    void run(Pintle pintle, ChartEntry entry) throws IOException {
        Chart chart = load(pintle, entry);
        Optional<Instant> time = parseTimestamp(outputTimestamp);
        Path file = time.map(fixed -> ChartArchive.of(chart, fixed))
                .orElseGet(() -> ChartArchive.of(chart))
                .saveIn(outputDirectory.toPath());
        if (time.isPresent()) {
            // A push puts the file's time into the manifest, and so into its digest.
            Files.setLastModifiedTime(file, FileTime.from(time.get()));
        }
        getLog().info("Packaged " + file);
    }
}
