package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.PostRendererFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.ReleaseNameFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.cli.output.FailureHints;
import dev.pintle.cli.output.Failures;
import dev.pintle.release.Install;
import dev.pintle.release.Release;
import java.io.IOException;

/** {@code pintle install}. */
public final class InstallCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "[NAME] CHART",
                OperandCount.atLeast(1),
                "pintle install shop ./shop -n retail --create-namespace -f production.yaml --wait",
                ValuesFlags.CHECKED,
                new FlagGroup(
                        "The release",
                        ReleaseNameFlags.GENERATE,
                        ReleaseNameFlags.TEMPLATE,
                        InstallFlags.REPLACE,
                        InstallFlags.CREATE_NAMESPACE,
                        InstallFlags.LABELS,
                        ChangeFlags.DESCRIPTION),
                InstallFlags.RENDERING,
                new FlagGroup(
                        "Applying",
                        ChangeFlags.DRY_RUN,
                        ChangeFlags.SKIP_PREFLIGHT,
                        ChangeFlags.RECREATE,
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
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Settings settings = services.settings();
        try {
            ReleaseReport.printChange(
                    install(
                            ReleaseNameFlags.chosen(arguments, invocation)
                                    .orElseGet(() -> ReleaseNameFlags.generated(arguments, invocation)),
                            services),
                    settings);
        } catch (RuntimeException e) {
            throw FailureHints.ofInstall().addTo(Failures.prefixed("INSTALLATION FAILED: ", e));
        }
    }

    private static Release install(String name, Services services) throws IOException {
        Install install = InstallFlags.request(services, chart -> Install.of(name, chart));
        Install request = ChangeFlags.configureRollout(install, services.settings())
                .labels(InstallFlags.labels(services.arguments()))
                .upgradeCrds(services.arguments().isOn(InstallFlags.UPGRADE_CRDS))
                .replace(services.arguments().isOn(InstallFlags.REPLACE));
        try {
            return services.releasesToChange(event -> {}).install(request);
        } catch (RuntimeException e) {
            InstallFlags.sayIfCancelled(name, e, services.invocation());
            throw e;
        }
    }
}
