package dev.pintle.cli.command.release;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.ReleaseService;
import dev.pintle.cli.options.Settings;
import dev.pintle.release.Release;
import dev.pintle.release.Releases;
import java.io.IOException;
import java.util.List;

/** {@code pintle recover}. */
public final class RecoverCommand implements Command {
    @Override
    public String operands() {
        return "RELEASE";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.exactly(1);
    }

    @Override
    public String example() {
        return "pintle recover shop -n retail";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of();
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        String name = arguments.operands().get(0);
        List<Release> mended;
        try (Releases releases = ReleaseService.openToChange(new Settings(arguments, invocation), event -> {})) {
            mended = releases.recover(name);
        }
        for (Release release : mended) {
            invocation.print("Revision " + release.revision() + " is now " + release.status() + ".\n");
        }
        invocation.print(
                "Release \"" + name + (mended.isEmpty() ? "\" needs no recovery.\n" : "\" can be changed again.\n"));
    }
}
