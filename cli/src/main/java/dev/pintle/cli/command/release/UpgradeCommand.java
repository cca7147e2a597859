package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.PostRendererFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.ReuseValuesFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.options.ValuesFlags;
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
    private static final Flag INSTALL =
            Flag.toggle("install", "Install the release if it does not exist").withLetter("i");

    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE CHART",
                OperandCount.exactly(2),
                "pintle upgrade --install shop ./shop --set image.tag=1.4.3 --rollback-on-failure",
                ValuesFlags.CHECKED,
                ReuseValuesFlags.ALL,
                new FlagGroup(
                        "The release",
                        INSTALL,
                        InstallFlags.CREATE_NAMESPACE,
                        InstallFlags.LABELS,
                        ChangeFlags.DESCRIPTION,
                        ChangeFlags.HISTORY_MAX),
                InstallFlags.RENDERING,
                new FlagGroup(
                        "Applying",
                        ChangeFlags.DRY_RUN,
                        ChangeFlags.SERVER_SIDE,
                        ChangeFlags.FORCE_CONFLICTS,
                        ChangeFlags.FORCE_REPLACE,
                        ChangeFlags.FORCE,
                        ChangeFlags.TAKE_OWNERSHIP,
                        InstallFlags.SKIP_CRDS,
                        InstallFlags.UPGRADE_CRDS,
                        ChangeFlags.DELETE_DATA,
                        ChangeFlags.NO_HOOKS,
                        InstallFlags.NO_OPENAPI),
                new FlagGroup(
                        "Waiting",
                        ChangeFlags.WAIT,
                        ChangeFlags.WAIT_FOR_JOBS,
                        ChangeFlags.TIMEOUT,
                        InstallFlags.ROLLBACK,
                        InstallFlags.ATOMIC,
                        ChangeFlags.CLEANUP),
                InstallFlags.OUTPUT,
                ChartSource.FINDING_TO_RENDER,
                AccessFlags.ANY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST,
                PostRendererFlags.ALL);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Settings settings = services.settings();
        String name = arguments.operands().get(0);
        Upgrade loaded = InstallFlags.request(services, chart -> Upgrade.of(name, chart));
        boolean isTable = OutputFormat.of(arguments) == OutputFormat.TABLE;
        AtomicBoolean installs = new AtomicBoolean();
        Consumer<ReleaseEvent> listener = event -> {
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
            release = services.releasesToChange(listener.andThen(hints)).upgrade(configured(loaded, settings));
        } catch (RuntimeException e) {
            InstallFlags.sayIfCancelled(name, e, invocation);
            throw hints.addTo(installs.get() ? e : Failures.prefixed("UPGRADE FAILED: ", e));
        }
        if (isTable && !installs.get()) {
            invocation.print("Release \"" + name + "\" has been upgraded. Happy Helming!\n");
        }
        ReleaseReport.printChange(release, settings);
    }

    private static Upgrade configured(Upgrade upgrade, Settings settings) {
        Arguments arguments = settings.arguments();
        return ChangeFlags.configureRollout(upgrade, settings)
                .labels(InstallFlags.labels(arguments))
                .upgradeCrds(arguments.isOn(InstallFlags.UPGRADE_CRDS))
                .deleteData(arguments.isOn(ChangeFlags.DELETE_DATA))
                .installIfAbsent(arguments.isOn(INSTALL))
                .earlierValues(ReuseValuesFlags.read(arguments))
                .cleanupOnFailure(arguments.isOn(ChangeFlags.CLEANUP))
                .maxHistory(settings.maxHistory());
    }
}
