package dev.pintle.cli;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartException;
import dev.pintle.chart.InvalidManifestException;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.Warning;
import dev.pintle.gotemplate.GoTemplate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** {@code pintle template}. */
final class TemplateCommand implements Command {
    private static final String DEFAULT_NAME = "release-name";

    private static final Flag NAME_TEMPLATE =
            Flag.text("name-template", "A Go template that gives the release its name");
    private static final Flag GENERATE_NAME = Flag.toggle(
                    "generate-name", "Go without NAME; as in Helm, the name is then " + DEFAULT_NAME)
            .withLetter("g");
    private static final Flag IS_UPGRADE =
            Flag.toggle("is-upgrade", "Set .Release.IsUpgrade in place of .Release.IsInstall");
    private static final Flag KUBE_VERSION = Flag.text("kube-version", "The Kubernetes version that templates see");
    private static final Flag API_VERSIONS = Flag.of(
                    "api-versions", Flag.Type.LIST, "More API versions for templates to see")
            .withLetter("a");
    private static final Flag SKIP_SCHEMA =
            Flag.toggle("skip-schema-validation", "Do not check values against values.schema.json");
    private static final Flag ENABLE_DNS = Flag.toggle("enable-dns", "Let getHostByName look up names");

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
    public String operands() {
        return "[NAME] CHART";
    }

    @Override
    public String example() {
        return "pintle template shop ./shop -f production.yaml --set image.tag=1.4.2";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(
                ValuesFlags.ALL,
                new FlagGroup(
                        "Rendering",
                        NAME_TEMPLATE,
                        GENERATE_NAME,
                        IS_UPGRADE,
                        KUBE_VERSION,
                        API_VERSIONS,
                        SKIP_SCHEMA,
                        ENABLE_DNS),
                new FlagGroup("Output", SHOW_ONLY, INCLUDE_CRDS, NO_HOOKS, SKIP_TESTS, OUTPUT_DIR, RELEASE_FOLDER),
                InstallFlags.WITHOUT_EFFECT,
                InstallFlags.REFUSED);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        InstallFlags.check(arguments);
        Settings settings = new Settings(arguments, invocation);
        Consumer<Warning> warn = warning -> invocation.tell("Warning: " + warning);
        String name = releaseName(arguments, invocation);
        Path location = chartPath(arguments.operands().get(arguments.operands().size() - 1), invocation);
        RenderRequest request = request(name, settings).onWarning(warn).build();
        Chart chart = Chart.load(location);
        chart.warnings().forEach(warn);
        try {
            output(selected(chart.render(request), arguments), name, arguments, invocation);
        } catch (InvalidManifestException e) {
            if (settings.isDebug()) {
                printInvalid(e.output(), arguments.all(SHOW_ONLY), invocation);
            }
            throw e;
        }
    }

    private String releaseName(Arguments arguments, Invocation invocation) {
        List<String> operands = arguments.operands();
        String template = arguments.text(NAME_TEMPLATE);
        if (operands.isEmpty()) {
            throw new CommandException("\"pintle template\" requires at least 1 argument\n\nUsage:  "
                    + Help.usage(Commands.TEMPLATE, this));
        } else if (operands.size() > 2) {
            throw new CommandException("expected at most two arguments, unexpected arguments: "
                    + String.join(", ", operands.subList(2, operands.size())));
        } else if (operands.size() == 1) {
            return template.isEmpty()
                    ? DEFAULT_NAME
                    : GoTemplate.parse("name-template", template).render(Map.of(), invocation.clock());
        } else if (arguments.isOn(GENERATE_NAME) || !template.isEmpty()) {
            throw new CommandException(
                    "cannot set --" + (arguments.isOn(GENERATE_NAME) ? GENERATE_NAME : NAME_TEMPLATE).name()
                            + " and also specify a name");
        }
        return operands.get(0);
    }

    private static Path chartPath(String given, Invocation invocation) {
        if (given.contains("://")) {
            throw new CommandException("a chart cannot be read from a URL; download it first");
        }
        Path path = invocation.path(given.strip());
        if (given.isBlank() || !Files.exists(path)) {
            throw new CommandException(
                    "path \"" + given + "\" not found. CHART must be a folder or an archive on this machine");
        }
        return path;
    }

    private static RenderRequest.Builder request(String name, Settings settings) {
        Arguments arguments = settings.arguments();
        RenderRequest.Builder request = RenderRequest.builder()
                .releaseName(name)
                .namespace(settings.namespace())
                .upgrade(arguments.isOn(IS_UPGRADE))
                .apiVersions(arguments.all(API_VERSIONS))
                .values(ValuesFlags.read(arguments, settings.invocation()))
                .validateSchema(!arguments.isOn(SKIP_SCHEMA))
                .schemaFetcher(uri -> SchemaDownloads.fetch(uri))
                .resolveHostNames(arguments.isOn(ENABLE_DNS))
                .clock(settings.invocation().clock());
        return arguments.text(KUBE_VERSION).isEmpty() ? request : request.kubeVersion(arguments.text(KUBE_VERSION));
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
            invocation.out().write(only.isEmpty() ? rendering.toBytes() : rendering.toBytesOf(only));
        } else if (only.isEmpty()) {
            OutputFolder.write(
                    rendering, arguments.text(OUTPUT_DIR), arguments.isOn(RELEASE_FOLDER) ? name : "", invocation);
        } else {
            throw new CommandException("could not find template " + only.get(0)
                    + " in chart: --show-only cannot be used with --output-dir");
        }
    }

    private static void printInvalid(Rendering output, List<String> only, Invocation invocation) throws IOException {
        try {
            invocation.out().write(only.isEmpty() ? output.toBytes() : output.toBytesOf(only));
        } catch (ChartException e) {
            invocation.tell("Warning: " + e.getMessage());
        }
    }
}
