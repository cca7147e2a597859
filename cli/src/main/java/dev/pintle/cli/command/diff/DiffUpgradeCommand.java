package dev.pintle.cli.command.diff;

import dev.pintle.chart.PintleException;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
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
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.cli.output.FailureHints;
import dev.pintle.release.DiffOptions;
import dev.pintle.release.Difference;
import dev.pintle.release.DryRun;
import dev.pintle.release.Releases;
import dev.pintle.release.Status;
import dev.pintle.release.Upgrade;
import java.io.IOException;
import java.util.List;

/** {@code pintle diff upgrade}. */
public final class DiffUpgradeCommand implements Command {
    private static final Flag UNRELEASED =
            Flag.toggle("allow-unreleased", "If the release does not exist, show all as new");
    private static final Flag INSTALL =
            Flag.toggle("install", "The same as --allow-unreleased").withLetter("i");
    private static final Flag DRY_RUN = Flag.text(
                    "dry-run", "With client, ask no cluster and show all as new; server by default")
            .oneOf("client", "server")
            .alsoTaking("true", "false", "none")
            .implying("client");
    private static final Flag NO_VALIDATION =
            Flag.toggle("disable-validation", "Allow kinds that the cluster lacks, and objects that are in the way");

    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE CHART",
                OperandCount.exactly(2),
                "pintle diff upgrade shop ./shop --set image.tag=1.4.3 --context 3",
                ValuesFlags.CHECKED,
                ReuseValuesFlags.ALL,
                new FlagGroup(
                        "The release and the cluster",
                        UNRELEASED,
                        INSTALL,
                        DRY_RUN,
                        NO_VALIDATION,
                        InstallFlags.NO_OPENAPI,
                        DiffFlags.CRDS,
                        InstallFlags.UPGRADE_CRDS.withHelp("The same as --include-crds")),
                DiffFlags.APPLYING,
                new FlagGroup(
                        "Rendering",
                        InstallFlags.SKIP_SCHEMA,
                        InstallFlags.ENABLE_DNS,
                        DiffFlags.KUBE_VERSION,
                        DiffFlags.API_VERSIONS),
                DiffFlags.COMPARING,
                DiffFlags.PRINTING,
                ChartSource.FINDING_TO_RENDER,
                AccessFlags.ANY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST,
                PostRendererFlags.ALL,
                DiffFlags.UNSUPPORTED);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        DiffReport report = new DiffReport(services);
        DiffOptions options = DiffFlags.options(arguments)
                .validate(!arguments.isOn(NO_VALIDATION))
                .kubeVersion(arguments.text(DiffFlags.KUBE_VERSION))
                .apiVersions(arguments.all(DiffFlags.API_VERSIONS));
        String name = arguments.operands().get(0);
        boolean isOffline = List.of("client", "true").contains(arguments.text(DRY_RUN));
        Upgrade loaded = InstallFlags.request(services, chart -> Upgrade.of(name, chart));
        Upgrade request = DiffFlags.applying(loaded, services)
                .earlierValues(ReuseValuesFlags.read(arguments))
                .deleteData(arguments.isOn(ChangeFlags.DELETE_DATA))
                .dryRun(isOffline ? DryRun.CLIENT : DryRun.SERVER);
        if (isOffline && arguments.isOn(DiffFlags.THREE_WAY)) {
            invocation.tell("Warning: --dry-run asks no cluster, so there is no three-way merge");
        }
        FailureHints hints = FailureHints.ofChange();
        try {
            Releases releases = services.releases(hints);
            boolean isNew = !isOffline
                    && releases.find(name)
                            .map(release -> release.status() == Status.UNINSTALLED)
                            .orElse(true);
            if (isNew && !arguments.isOn(UNRELEASED) && !arguments.isOn(INSTALL)) {
                throw new CommandException("release: not found: \"" + name
                        + "\" has no deployed releases. To see what installing it would add, use --allow-unreleased");
            }
            List<Difference> differences = releases.diffs(options).upgrade(request.installIfAbsent(isNew));
            if (isNew) {
                report.sayAllIsNew();
            }
            report.print(differences);
        } catch (PintleException e) {
            throw hints.addTo(e);
        }
    }
}
