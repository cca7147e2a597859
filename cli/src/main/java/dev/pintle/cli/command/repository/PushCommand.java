package dev.pintle.cli.command.repository;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.RepositoryService;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.Failures;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.OciManifest;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.RepositoryException;
import dev.pintle.sigstore.Signer;
import java.nio.file.Path;
import java.util.List;

/** {@code pintle push}. */
public final class PushCommand implements Command {
    @Override
    public String operands() {
        return "ARCHIVE oci://HOST/PATH";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.atLeast(2);
    }

    @Override
    public String example() {
        return "pintle push shop-1.4.2.tgz oci://registry.example.com/charts";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(CosignFlags.SIGNING, AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) {
        Settings settings = new Settings(arguments, invocation);
        Signer signer = CosignFlags.asksToSign(arguments) ? CosignFlags.signer(settings) : null;
        try (Repositories repositories = RepositoryService.open(settings)) {
            OciManifest pushed = repositories.push(
                    Path.of(arguments.operands().get(0)), arguments.operands().get(1), AccessFlags.read(arguments));
            invocation.tell("Pushed: " + pushed.reference() + "\nDigest: " + pushed.digest());
            if (signer != null) {
                sign(signer, repositories, ChartReference.of(pushed.pinned()).access(AccessFlags.read(arguments)));
                invocation.tell("Signed: " + pushed.reference());
            }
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
