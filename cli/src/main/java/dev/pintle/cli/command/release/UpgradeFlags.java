package dev.pintle.cli.command.release;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.PostRendererFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.ReuseValuesFlags;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.release.Upgrade;
import java.util.List;

/** The flags that {@code upgrade} and {@code plan} share. */
final class UpgradeFlags {
    static final Flag INSTALL =
            Flag.toggle("install", "Install the release if it does not exist").withLetter("i");
    private static final Flag SKIP_UNCHANGED =
            Flag.toggle("skip-unchanged", "Store no revision and run no hook if nothing would change");

    private UpgradeFlags() {}

    /** All of them, with the command's own for its output. */
    static List<FlagGroup> groups(FlagGroup output) {
        return List.of(
                ValuesFlags.CHECKED,
                ReuseValuesFlags.ALL,
                new FlagGroup(
                        "The release",
                        INSTALL,
                        SKIP_UNCHANGED,
                        InstallFlags.CREATE_NAMESPACE,
                        InstallFlags.LABELS,
                        ChangeFlags.DESCRIPTION,
                        ChangeFlags.HISTORY_MAX),
                InstallFlags.RENDERING,
                new FlagGroup(
                        "Applying",
                        ChangeFlags.DRY_RUN,
                        ChangeFlags.SKIP_PREFLIGHT,
                        ChangeFlags.RECREATE,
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
                output,
                ChartSource.FINDING_TO_RENDER,
                AccessFlags.ANY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST,
                PostRendererFlags.ALL);
    }

    static Upgrade configure(Upgrade upgrade, Settings settings) {
        Arguments arguments = settings.arguments();
        return ChangeFlags.configureRollout(upgrade, settings)
                .labels(InstallFlags.labels(arguments))
                .upgradeCrds(arguments.isOn(InstallFlags.UPGRADE_CRDS))
                .deleteData(arguments.isOn(ChangeFlags.DELETE_DATA))
                .installIfAbsent(arguments.isOn(INSTALL))
                .skipUnchanged(arguments.isOn(SKIP_UNCHANGED))
                .earlierValues(ReuseValuesFlags.read(arguments))
                .cleanupOnFailure(arguments.isOn(ChangeFlags.CLEANUP))
                .maxHistory(settings.maxHistory());
    }
}
