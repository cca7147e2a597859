package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.OciChart;
import dev.pintle.sigstore.Signer;

/** {@code pintle sign}. */
public final class SignCommand implements Command {
    static final Flag VERSION =
            Flag.text("version", "The chart's version or a range, if the reference has no tag or digest");

    @Override
    public Usage usage() {
        return new Usage(
                "oci://REFERENCE",
                OperandCount.exactly(1),
                "pintle sign oci://registry.example.com/charts/shop:1.4.2 --cosign-key cosign.key",
                new FlagGroup("Flags", VERSION),
                CosignFlags.SIGNING,
                AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {
        Signer signer = CosignFlags.signer(services.settings());
        OciChart chart = services.repositories().resolve(operand(arguments));
        signer.sign(chart);
        invocation.tell(heading("Signed", chart));
    }

    /** The chart that {@code sign}, {@code attest} and {@code verify} are given. */
    static ChartReference operand(Arguments arguments) {
        return ChartReference.of(arguments.operands().get(0))
                .version(arguments.text(VERSION))
                .access(AccessFlags.read(arguments));
    }

    /** Such as {@code Signed: REFERENCE}, and then the digest. */
    static String heading(String verb, OciChart chart) {
        return verb + ": " + chart.reference() + "\nDigest: " + chart.digest();
    }
}
