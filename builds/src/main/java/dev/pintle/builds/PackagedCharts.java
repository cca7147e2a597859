package dev.pintle.builds;

import dev.pintle.chart.Chart;
import dev.pintle.library.Pintle;
import dev.pintle.repository.ChartReference;
import java.nio.file.Path;

/**
 * Where a step finds the packaged charts, and who must have signed them.
 *
 * @param fromRegistry whether it takes them from where they are published, and not from the folder
 */
public record PackagedCharts(Path folder, boolean fromRegistry, Registries registries, TrustedSigners signers) {
    Chart load(Pintle pintle, BuildChart chart) {
        Chart loaded = fromRegistry ? fetch(pintle, chart) : read(pintle, chart);
        if (!signers.isEmpty()) {
            chart.log.info("Verified " + chart.archiveName() + (fromRegistry ? " in the registry" : " in " + folder));
        }
        return loaded;
    }

    private Chart fetch(Pintle pintle, BuildChart chart) {
        ChartReference reference = registries.destinationOf(chart).referenceTo(chart);
        reference = signers.keyring().map(reference::signedBy).orElse(reference);
        reference = signers.cosign(chart).map(reference::verifiedBy).orElse(reference);
        return pintle.charts().load(reference);
    }

    private Chart read(Pintle pintle, BuildChart chart) {
        if (signers.cosign(chart).isPresent()) {
            throw new BuildException(
                    "only a chart in a registry has a cosign signature to verify: set registry and fromRegistry");
        }
        Path archive = chart.archiveIn(folder);
        return signers.keyring()
                .map(keys -> keys.verify(archive).archive().load())
                .orElseGet(() -> pintle.charts().load(archive));
    }
}
