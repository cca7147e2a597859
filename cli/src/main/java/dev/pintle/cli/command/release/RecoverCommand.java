package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.release.Release;
import java.io.IOException;
import java.util.List;

/** {@code pintle recover}. */
public final class RecoverCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage("RELEASE", OperandCount.exactly(1), "pintle recover shop -n retail");
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        String name = arguments.operands().get(0);
        List<Release> mended = services.releasesToChange(event -> {}).recover(name);
        for (Release release : mended) {
            invocation.print("Revision " + release.revision() + " is now " + release.status() + ".\n");
        }
        invocation.print(
                "Release \"" + name + (mended.isEmpty() ? "\" needs no recovery.\n" : "\" can be changed again.\n"));
    }
}
