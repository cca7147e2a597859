package dev.pintle.builds;

import dev.pintle.library.Pintle;
import java.nio.file.Path;

/** Checks the signatures of each published chart or, if the build has no registry, of each archive in the folder. */
public record VerifyStep(Path folder, Registries registries, TrustedSigners signers) implements ChartStep {
    @Override
    public void run(Pintle pintle, BuildChart chart) {
        signers.require("verifying");
        new PackagedCharts(folder, !registries.isEmpty(), registries, signers).load(pintle, chart);
    }
}
