package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.OciChart;
import dev.pintle.sigstore.Signer;

/** {@code pintle sign}. */
public final class SignCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "oci://REFERENCE",
                OperandCount.exactly(1),
                "pintle sign oci://registry.example.com/charts/shop:1.4.2 --cosign-key cosign.key",
                new FlagGroup("Flags", CosignReport.VERSION),
                CosignFlags.SIGNING,
                AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {
        Signer signer = CosignFlags.signer(services.settings());
        OciChart chart = services.repositories().resolve(CosignReport.operand(arguments));
        signer.sign(chart);
        invocation.tell(CosignReport.heading("Signed", chart));
    }
}
