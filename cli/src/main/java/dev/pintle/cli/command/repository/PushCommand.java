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
import dev.pintle.cli.output.Failures;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.OciManifest;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.RepositoryException;
import dev.pintle.repository.SignedVersionException;
import dev.pintle.sigstore.Signer;
import java.nio.file.Path;

/** {@code pintle push}. */
public final class PushCommand implements Command {
    private static final Flag REPLACE_SIGNED =
            Flag.toggle("replace-signed", "Replace the version even if it is signed and has other content");

    @Override
    public Usage usage() {
        return new Usage(
                "ARCHIVE oci://HOST/PATH",
                OperandCount.atLeast(2),
                "pintle push shop-1.4.2.tgz oci://registry.example.com/charts",
                new FlagGroup("Flags", REPLACE_SIGNED),
                CosignFlags.SIGNING,
                AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {
        Signer signer = CosignFlags.asksToSign(arguments) ? CosignFlags.signer(services.settings()) : null;
        Repositories repositories = services.repositories();
        OciManifest pushed = push(repositories, arguments);
        invocation.tell("Pushed: " + pushed.reference() + "\nDigest: " + pushed.digest());
        if (signer != null) {
            sign(signer, repositories, ChartReference.of(pushed.pinned()).access(AccessFlags.read(arguments)));
            invocation.tell("Signed: " + pushed.reference());
        }
    }

    private static OciManifest push(Repositories repositories, Arguments arguments) {
        Path archive = Path.of(arguments.operands().get(0));
        String remote = arguments.operands().get(1);
        try {
            return arguments.isOn(REPLACE_SIGNED)
                    ? repositories.pushReplacingSigned(archive, remote, AccessFlags.read(arguments))
                    : repositories.push(archive, remote, AccessFlags.read(arguments));
        } catch (SignedVersionException e) {
            throw new CommandException(e.getMessage() + "\n--replace-signed pushes it anyway", e);
        }
    }

    private static void sign(Signer signer, Repositories repositories, ChartReference pushed) {
        try {
            signer.sign(repositories.resolve(pushed));
        } catch (RepositoryException e) {
            throw Failures.prefixed("the chart was pushed, but is not signed: ", e);
        }
    }
}
