package dev.pintle.cli;

import java.io.IOException;

/** {@code pintle verify oci://REF}. */
final class CosignReport {
    static final Flag TYPE =
            Flag.text("type", "Check attestations of this type, not signatures, and print their statements");
    static final Flag VERSION =
            Flag.text("version", "The chart's version or a range, if the reference has no tag or digest");
    /** The command also needs {@link CosignFlags#TRUST} and {@link AccessFlags#REGISTRY}. */
    static final FlagGroup FLAGS = new FlagGroup("For a chart in a registry", VERSION, TYPE);

    private CosignReport() {}

    static void verify(Settings settings) throws IOException {
        throw new CommandException("cosign signatures cannot be checked yet");
    }
}
