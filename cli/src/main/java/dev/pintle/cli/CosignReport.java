package dev.pintle.cli;

import dev.pintle.repository.ChartReference;
import dev.pintle.repository.OciChart;
import dev.pintle.repository.Repositories;
import dev.pintle.sigstore.Trust;
import dev.pintle.sigstore.Verified;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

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
        Trust trust = CosignFlags.trust(settings);
        Invocation invocation = settings.invocation();
        try (Repositories repositories = Fetching.open(settings)) {
            OciChart chart = repositories.resolve(operand(settings.arguments()));
            if (!settings.arguments().has(TYPE)) {
                invocation.print(summary(chart, trust.signatures(chart)) + "\n");
                return;
            }
            List<Verified> attestations =
                    trust.attestations(chart, settings.arguments().text(TYPE));
            invocation.tell(summary(chart, attestations));
            for (Verified attestation : attestations) {
                // JSON has line breaks only between its tokens.
                invocation.print(attestation.statement().replaceAll("[\\r\\n]\\s*+", "") + "\n");
            }
        }
    }

    static ChartReference operand(Arguments arguments) {
        return ChartReference.of(arguments.operands().get(0))
                .version(arguments.text(VERSION))
                .access(AccessFlags.read(arguments));
    }

    /** Such as {@code Signed: REFERENCE}, and then the digest. */
    static String heading(String verb, OciChart chart) {
        return verb + ": " + chart.reference() + "\nDigest: " + chart.digest();
    }

    private static String summary(OciChart chart, List<Verified> accepted) {
        return heading("Verified", chart)
                + accepted.stream()
                        .map(each -> "\nSigned by: " + each.signer())
                        .distinct()
                        .collect(Collectors.joining());
    }
}
