package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.FailureHints;
import dev.pintle.cli.output.Failures;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.release.Release;
import dev.pintle.release.ReleaseEvent;
import dev.pintle.release.Upgrade;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** {@code pintle upgrade}. */
public final class UpgradeCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE CHART",
                OperandCount.exactly(2),
                "pintle upgrade --install shop ./shop --set image.tag=1.4.3 --rollback-on-failure",
                UpgradeFlags.groups(InstallFlags.OUTPUT));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Settings settings = services.settings();
        String name = arguments.operands().get(0);
        Upgrade loaded = InstallFlags.request(services, chart -> Upgrade.of(name, chart));
        boolean isTable = OutputFormat.of(arguments) == OutputFormat.TABLE;
        AtomicBoolean installs = new AtomicBoolean();
        AtomicBoolean isSkipped = new AtomicBoolean();
        Consumer<ReleaseEvent> listener = event -> {
            isSkipped.compareAndSet(false, event instanceof ReleaseEvent.Skipped);
            if (event instanceof ReleaseEvent.InstallingInstead) {
                installs.set(true);
                if (isTable) {
                    invocation.announce("Release \"" + name + "\" does not exist. Installing it now.");
                }
            }
        };
        FailureHints hints = FailureHints.ofChange();
        Release release;
        try {
            release = services.releasesToChange(listener.andThen(hints))
                    .upgrade(UpgradeFlags.configure(loaded, settings));
        } catch (RuntimeException e) {
            InstallFlags.sayIfCancelled(name, e, invocation);
            throw hints.addTo(installs.get() ? e : Failures.prefixed("UPGRADE FAILED: ", e));
        }
        if (isTable && isSkipped.get()) {
            invocation.print(
                    "Release \"" + name + "\" is unchanged, and stays at revision " + release.revision() + ".\n");
        } else if (isTable && !installs.get()) {
            invocation.print("Release \"" + name + "\" has been upgraded. Happy Helming!\n");
        }
        ReleaseReport.printChange(release, settings);
    }
}
