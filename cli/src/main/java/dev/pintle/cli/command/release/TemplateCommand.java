package dev.pintle.cli.command.release;

import dev.pintle.chart.Chart;
import dev.pintle.chart.InvalidManifestException;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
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
import dev.pintle.cli.options.ReleaseNameFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.cli.output.Failures;
import dev.pintle.cli.output.Formats;
import dev.pintle.cli.output.OutputFolder;
import dev.pintle.release.Install;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** {@code pintle template}. */
public final class TemplateCommand implements Command {
    private static final String DEFAULT_NAME = "release-name";

    private static final String NO_EFFECT = "it has no effect on template";

    private static final Flag GENERATE_NAME =
            ReleaseNameFlags.GENERATE.withHelp("Go without NAME; as in Helm, the name is then " + DEFAULT_NAME);
    private static final Flag DRY_RUN = Flag.text(
                    "dry-run", "With server, ask the cluster for capabilities and lookups, and check the objects")
            .oneOf("client", "server")
            .alsoTaking("unset", "1", "t", "T", "true", "True", "TRUE")
            .implying("client");
    private static final Flag VALIDATE = Flag.toggle("validate", "").deprecated("use '--dry-run=server' instead");
    private static final Flag IS_UPGRADE =
            Flag.toggle("is-upgrade", "Set .Release.IsUpgrade in place of .Release.IsInstall");
    private static final Flag KUBE_VERSION = Flag.text("kube-version", "The Kubernetes version that templates see");
    private static final Flag API_VERSIONS = Flag.of(
                    "api-versions", Flag.Type.LIST, "More API versions for templates to see")
            .withLetter("a");

    private static final Flag SHOW_ONLY = Flag.text(
                    "show-only", "Print only this template, or those that match; repeat for more")
            .withLetter("s");
    private static final Flag INCLUDE_CRDS = Flag.toggle("include-crds", "Print the files in crds/ too");
    private static final Flag NO_HOOKS = Flag.toggle("no-hooks", "Leave out hooks");
    private static final Flag SKIP_TESTS = Flag.toggle("skip-tests", "Leave out test hooks");
    private static final Flag OUTPUT_DIR =
            Flag.text("output-dir", "Write files into this folder, and print their names");
    private static final Flag RELEASE_FOLDER =
            Flag.toggle("release-name", "Put those files in a folder named after the release");

    @Override
    public Usage usage() {
        return new Usage(
                "[NAME] CHART",
                OperandCount.atLeast(1),
                "pintle template shop ./shop -f production.yaml --set image.tag=1.4.2",
                ValuesFlags.CHECKED,
                new FlagGroup(
                        "Rendering",
                        ReleaseNameFlags.TEMPLATE,
                        GENERATE_NAME,
                        IS_UPGRADE,
                        KUBE_VERSION,
                        API_VERSIONS,
                        DRY_RUN,
                        VALIDATE,
                        InstallFlags.SKIP_SCHEMA,
                        InstallFlags.ENABLE_DNS),
                new FlagGroup("Output", SHOW_ONLY, INCLUDE_CRDS, NO_HOOKS, SKIP_TESTS, OUTPUT_DIR, RELEASE_FOLDER),
                new FlagGroup(
                        "Flags of an install, which as in Helm do not change how a chart renders",
                        InstallFlags.LABELS,
                        ChangeFlags.FORCE,
                        ChangeFlags.FORCE_REPLACE,
                        ChangeFlags.FORCE_CONFLICTS,
                        InstallFlags.CREATE_NAMESPACE,
                        ChangeFlags.DESCRIPTION,
                        InstallFlags.NO_OPENAPI,
                        InstallFlags.REPLACE,
                        InstallFlags.ROLLBACK,
                        InstallFlags.ATOMIC,
                        InstallFlags.SERVER_SIDE,
                        InstallFlags.SKIP_CRDS,
                        ChangeFlags.TAKE_OWNERSHIP,
                        ChangeFlags.TIMEOUT,
                        ChangeFlags.WAIT,
                        ChangeFlags.WAIT_FOR_JOBS,
                        InstallFlags.HIDE_NOTES.deprecated(NO_EFFECT),
                        InstallFlags.SUBCHART_NOTES.deprecated(NO_EFFECT)),
                ChartSource.FINDING_TO_RENDER,
                AccessFlags.ANY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST,
                PostRendererFlags.ALL);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        ChangeFlags.requireOneForce(arguments);
        arguments.requireAtMostOne(VALIDATE, DRY_RUN);
        String name = ReleaseNameFlags.chosen(arguments, invocation).orElse(DEFAULT_NAME);
        boolean asksCluster =
                arguments.isOn(VALIDATE) || arguments.text(DRY_RUN).equals("server");
        try {
            output(
                    selected(asksCluster ? renderOnCluster(name, services) : renderOffline(name, services), arguments),
                    name,
                    arguments,
                    invocation);
        } catch (InvalidManifestException e) {
            if (services.settings().isDebug()) {
                printInvalid(e.output(), arguments.all(SHOW_ONLY), invocation);
            }
            throw new CommandException(
                    Failures.describe(e).orElseThrow() + "\n\nUse --debug flag to render out invalid YAML", e);
        }
    }

    private static Rendering renderOnCluster(String name, Services services) {
        Install request = InstallFlags.request(services, chart -> Install.of(name, chart));
        return services.releases()
                .render(
                        request.labels(InstallFlags.labels(services.arguments())),
                        services.arguments().isOn(IS_UPGRADE));
    }

    private static Rendering renderOffline(String name, Services services) {
        Arguments arguments = services.arguments();
        Invocation invocation = services.invocation();
        Consumer<RenderRequest.Builder> options = InstallFlags.renderOptions(services);
        ChartSource source = ChartSource.locate(services);
        RenderRequest.Builder request = RenderRequest.builder();
        options.accept(request);
        request.releaseName(name)
                .namespace(services.namespace())
                .upgrade(arguments.isOn(IS_UPGRADE))
                .apiVersions(arguments.all(API_VERSIONS))
                .values(ValuesFlags.read(services))
                .clock(invocation.clock())
                .onWarning(warning -> invocation.tell("Warning: " + warning));
        if (!arguments.text(KUBE_VERSION).isEmpty()) {
            request.kubeVersion(arguments.text(KUBE_VERSION));
        }
        Chart chart = source.load();
        if (arguments.has(InstallFlags.LABELS)) {
            // Helm refuses here what an install would refuse.
            Install.of(name, chart).labels(InstallFlags.labels(arguments));
        }
        return chart.render(request.build());
    }

    private static Rendering selected(Rendering all, Arguments arguments) {
        Rendering rendering = arguments.isOn(INCLUDE_CRDS) ? all : all.withoutCrds();
        rendering = arguments.isOn(SKIP_TESTS) ? rendering.withoutTests() : rendering;
        return arguments.isOn(NO_HOOKS) ? rendering.withoutHooks() : rendering;
    }

    private static void output(Rendering rendering, String name, Arguments arguments, Invocation invocation)
            throws IOException {
        List<String> only = arguments.all(SHOW_ONLY);
        if (arguments.text(OUTPUT_DIR).isEmpty()) {
            invocation.out().write(printed(rendering, only));
        } else if (only.isEmpty()) {
            OutputFolder.write(
                    rendering, arguments.text(OUTPUT_DIR), arguments.isOn(RELEASE_FOLDER) ? name : "", invocation);
        } else {
            throw new CommandException("could not find template " + only.get(0)
                    + " in chart: --show-only cannot be used with --output-dir");
        }
    }

    private static byte[] printed(Rendering rendering, List<String> only) {
        return only.isEmpty() ? rendering.toBytes() : Formats.showOnly(rendering.toBytes(), only);
    }

    private static void printInvalid(Rendering output, List<String> only, Invocation invocation) throws IOException {
        try {
            invocation.out().write(printed(output, only));
        } catch (CommandException e) {
            invocation.tell("Warning: " + e.getMessage());
        }
    }
}
