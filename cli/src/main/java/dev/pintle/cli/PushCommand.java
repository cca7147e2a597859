package dev.pintle.cli;

import dev.pintle.repository.OciManifest;
import dev.pintle.repository.Repositories;
import java.nio.file.Path;
import java.util.List;

/** {@code pintle push}. */
final class PushCommand implements Command {
    @Override
    public String operands() {
        return "ARCHIVE oci://HOST/PATH";
    }

    @Override
    public String example() {
        return "pintle push shop-1.4.2.tgz oci://registry.example.com/charts";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(AccessFlags.REGISTRY);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) {
        Commands.PUSH.requireOperands(arguments, 2, Integer.MAX_VALUE);
        try (Repositories repositories = Fetching.open(new Settings(arguments, invocation))) {
            OciManifest pushed = repositories.push(
                    Path.of(arguments.operands().get(0)), arguments.operands().get(1), AccessFlags.read(arguments));
            invocation.tell("Pushed: " + pushed.reference() + "\nDigest: " + pushed.digest());
        }
    }
}
