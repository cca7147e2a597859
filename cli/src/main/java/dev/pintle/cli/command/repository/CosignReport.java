package dev.pintle.cli.command.repository;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.OciChart;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.Verifier;
import dev.pintle.sigstore.Trust;
import dev.pintle.sigstore.Verified;
import java.io.IOException;
import java.util.ArrayList;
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

    static void verify(Services services) throws IOException {
        Arguments arguments = services.arguments();
        Invocation invocation = services.invocation();
        Trust trust = CosignFlags.trust(services.settings());
        List<Verified> accepted = new ArrayList<>();
        // As a verifier, so that the tag is held to the same rules as in an install.
        Verifier collector = chart -> accepted.addAll(
                arguments.has(TYPE) ? trust.attestations(chart, arguments.text(TYPE)) : trust.signatures(chart));
        Repositories repositories = services.repositories();
        String summary = summary(repositories.resolve(operand(arguments).verifiedBy(collector)), accepted);
        if (!arguments.has(TYPE)) {
            invocation.print(summary + "\n");
            return;
        }
        invocation.tell(summary);
        for (Verified attestation : accepted) {
            // JSON has line breaks only between its tokens.
            invocation.print(attestation.statement().replaceAll("[\\r\\n]\\s*+", "") + "\n");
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
