package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.OciChart;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.Verifier;
import dev.pintle.sigstore.Trust;
import dev.pintle.sigstore.Verified;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** {@code pintle verify}. */
public final class VerifyCommand implements Command {
    private static final Flag TYPE =
            Flag.text("type", "Check attestations of this type, not signatures, and print their statements");
    private static final FlagGroup IN_REGISTRY = new FlagGroup("For a chart in a registry", SignCommand.VERSION, TYPE);

    @Override
    public Usage usage() {
        return new Usage(
                "ARCHIVE|oci://REF",
                OperandCount.exactly(1),
                "pintle verify oci://registry.example.com/charts/shop:1.4.2 --cosign-key cosign.pub",
                new FlagGroup("For an archive with a .prov file beside it", ProvenanceFlags.KEYRING),
                CosignFlags.TRUST,
                IN_REGISTRY,
                AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        String given = arguments.operands().get(0);
        if (given.startsWith("oci://")) {
            refuseAny(
                    List.of(ProvenanceFlags.KEYRING),
                    "an archive; for a provenance file in a registry, use pull --verify",
                    arguments);
            verifyWithCosign(services);
        } else {
            ChartSource.refuseCosignFlags(given, arguments);
            refuseAny(IN_REGISTRY.flags(), "an oci:// chart", arguments);
            invocation.print(ProvenanceFlags.report(
                    ProvenanceFlags.keyring(services.settings()).verify(invocation.path(given))));
        }
    }

    private static void refuseAny(List<Flag> flags, String whatFor, Arguments arguments) {
        for (Flag flag : flags) {
            if (arguments.has(flag)) {
                throw new CommandException("--" + flag.name() + " is for " + whatFor);
            }
        }
    }

    private static void verifyWithCosign(Services services) throws IOException {
        Arguments arguments = services.arguments();
        Invocation invocation = services.invocation();
        Trust trust = CosignFlags.trust(services.settings());
        List<Verified> accepted = new ArrayList<>();
        // As a verifier, so that the tag is held to the same rules as in an install.
        Verifier collector = chart -> accepted.addAll(
                arguments.has(TYPE) ? trust.attestations(chart, arguments.text(TYPE)) : trust.signatures(chart));
        Repositories repositories = services.repositories();
        String summary =
                summary(repositories.resolve(SignCommand.operand(arguments).verifiedBy(collector)), accepted);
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

    private static String summary(OciChart chart, List<Verified> accepted) {
        return SignCommand.heading("Verified", chart)
                + accepted.stream()
                        .map(each -> "\nSigned by: " + each.signer())
                        .distinct()
                        .collect(Collectors.joining());
    }
}
