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
import java.io.IOException;
import java.util.List;

/** {@code pintle verify}. */
public final class VerifyCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "ARCHIVE|oci://REF",
                OperandCount.exactly(1),
                "pintle verify oci://registry.example.com/charts/shop:1.4.2 --cosign-key cosign.pub",
                new FlagGroup("For an archive with a .prov file beside it", ProvenanceFlags.KEYRING),
                CosignFlags.TRUST,
                CosignReport.FLAGS,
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
            CosignReport.verify(services);
        } else {
            ChartSource.refuseCosignFlags(given, arguments);
            refuseAny(CosignReport.FLAGS.flags(), "an oci:// chart", arguments);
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
}
