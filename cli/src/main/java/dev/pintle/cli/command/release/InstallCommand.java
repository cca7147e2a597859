package dev.pintle.cli.command.release;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.NameFlags;
import dev.pintle.cli.options.PostRendererFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.ReleaseService;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.cli.output.FailureHints;
import dev.pintle.cli.output.Failures;
import dev.pintle.release.Install;
import dev.pintle.release.Release;
import dev.pintle.release.Releases;
import java.io.IOException;
import java.util.List;

/** {@code pintle install}. */
public final class InstallCommand implements Command {
    @Override
    public String operands() {
        return "[NAME] CHART";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.atLeast(1);
    }

    @Override
    public String example() {
        return "pintle install shop ./shop -n retail --create-namespace -f production.yaml --wait";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(
                ValuesFlags.CHECKED,
                new FlagGroup(
                        "The release",
                        NameFlags.GENERATE,
                        NameFlags.TEMPLATE,
                        InstallFlags.REPLACE,
                        InstallFlags.CREATE_NAMESPACE,
                        InstallFlags.LABELS,
                        ChangeFlags.DESCRIPTION),
                InstallFlags.RENDERING,
                new FlagGroup(
                        "Applying",
                        ChangeFlags.DRY_RUN,
                        InstallFlags.SERVER_SIDE,
                        ChangeFlags.FORCE_CONFLICTS,
                        ChangeFlags.FORCE_REPLACE,
                        ChangeFlags.FORCE,
                        ChangeFlags.TAKE_OWNERSHIP,
                        InstallFlags.SKIP_CRDS,
                        InstallFlags.UPGRADE_CRDS,
                        ChangeFlags.NO_HOOKS,
                        InstallFlags.NO_OPENAPI),
                new FlagGroup(
                        "Waiting",
                        ChangeFlags.WAIT,
                        ChangeFlags.WAIT_FOR_JOBS,
                        ChangeFlags.TIMEOUT,
                        InstallFlags.ROLLBACK,
                        InstallFlags.ATOMIC),
                InstallFlags.OUTPUT,
                ChartSource.FINDING_TO_RENDER,
                AccessFlags.ANY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST,
                PostRendererFlags.ALL);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        Settings settings = new Settings(arguments, invocation);
        try {
            ReleaseReport.printChange(
                    install(
                            NameFlags.chosen(arguments, invocation)
                                    .orElseGet(() -> NameFlags.generated(arguments, invocation)),
                            settings),
                    settings);
        } catch (RuntimeException e) {
            throw FailureHints.ofInstall().addTo(Failures.prefixed("INSTALLATION FAILED: ", e));
        }
    }

    private static Release install(String name, Settings settings) throws IOException {
        Install install = InstallFlags.request(settings, chart -> Install.of(name, chart));
        Install request = ChangeFlags.configureRollout(install, settings)
                .labels(InstallFlags.labels(settings.arguments()))
                .upgradeCrds(settings.arguments().isOn(InstallFlags.UPGRADE_CRDS))
                .replace(settings.arguments().isOn(InstallFlags.REPLACE));
        try (Releases releases = ReleaseService.openToChange(settings, event -> {})) {
            return releases.install(request);
        } catch (RuntimeException e) {
            InstallFlags.sayIfCancelled(name, e, settings.invocation());
            throw e;
        }
    }
}
