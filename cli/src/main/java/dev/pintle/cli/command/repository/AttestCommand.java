package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.OciChart;
import dev.pintle.sigstore.Signer;
import java.io.IOException;
import java.nio.file.Files;

/** {@code pintle attest}. */
public final class AttestCommand implements Command {
    private static final Flag TYPE =
            Flag.text("type", "What the predicate is: a URI, or a name such as spdxjson, cyclonedx or slsaprovenance1");
    private static final Flag PREDICATE = Flag.text("predicate", "The JSON file to attach, or - for standard input");

    @Override
    public Usage usage() {
        return new Usage(
                "oci://REFERENCE",
                OperandCount.exactly(1),
                "pintle attest oci://registry.example.com/charts/shop:1.4.2 --type spdxjson --predicate sbom.json --cosign-key cosign.key",
                new FlagGroup("Flags", TYPE, PREDICATE, SignCommand.VERSION),
                CosignFlags.SIGNING,
                AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {
        if (arguments.text(TYPE).isEmpty() || arguments.text(PREDICATE).isEmpty()) {
            throw new CommandException("an attestation needs --type and --predicate");
        }
        byte[] predicate = read(arguments.text(PREDICATE), invocation);
        Signer signer = CosignFlags.signer(services.settings());
        OciChart chart = services.repositories().resolve(SignCommand.operand(arguments));
        signer.attest(chart, arguments.text(TYPE), predicate);
        invocation.tell(SignCommand.heading("Attested", chart));
    }

    private static byte[] read(String file, Invocation invocation) {
        try {
            return file.equals("-") ? invocation.in().readAllBytes() : Files.readAllBytes(invocation.path(file));
        } catch (IOException e) {
            throw CommandException.ofFile("open", file, e);
        }
    }
}
