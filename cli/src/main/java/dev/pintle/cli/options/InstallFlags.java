package dev.pintle.cli.options;

import dev.pintle.chart.Chart;
import dev.pintle.chart.PostRenderer;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Values;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.release.ChartRollout;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** The flags that {@code install}, {@code upgrade} and {@code template} share. */
public final class InstallFlags {
    public static final Flag LABELS =
            Flag.text("labels", "Labels for the release record: a=1,b=2").withLetter("l");
    public static final Flag CREATE_NAMESPACE =
            Flag.toggle("create-namespace", "When installing, create the namespace");
    public static final Flag SKIP_CRDS = Flag.toggle("skip-crds", "When installing, do not apply crds/");
    public static final Flag UPGRADE_CRDS =
            Flag.toggle("upgrade-crds", "Apply the chart's crds/ first, also over those that exist");

    public static final Flag ROLLBACK =
            Flag.toggle("rollback-on-failure", "Undo the change if it fails; implies --wait");
    public static final Flag ATOMIC = Flag.toggle("atomic", "").deprecated("use --rollback-on-failure instead");
    public static final Flag REPLACE =
            Flag.toggle("replace", "Reuse the name of a release that is failed or uninstalled");
    public static final Flag SERVER_SIDE = Flag.toggle("server-side", "Apply on the server; true by default");
    public static final Flag NO_OPENAPI =
            Flag.toggle("disable-openapi-validation", "Leave validation to the server, as Pintle always does");
    public static final Flag SKIP_SCHEMA =
            Flag.toggle("skip-schema-validation", "Do not check values against values.schema.json");
    public static final Flag ENABLE_DNS = Flag.toggle("enable-dns", "Let getHostByName look up names");
    public static final Flag SUBCHART_NOTES = Flag.toggle("render-subchart-notes", "Keep the subcharts' notes too");
    public static final Flag HIDE_NOTES = Flag.toggle("hide-notes", "Do not print the notes");
    public static final Flag HIDE_SECRET = Flag.toggle("hide-secret", "In a dry run, do not print Secrets");

    public static final FlagGroup RENDERING = new FlagGroup("Rendering", SKIP_SCHEMA, ENABLE_DNS, SUBCHART_NOTES);
    public static final FlagGroup OUTPUT = new FlagGroup("Output", OutputFormat.FLAG, HIDE_NOTES, HIDE_SECRET);

    private InstallFlags() {}

    /** Reads the values and the chart, in Helm's order. */
    public static <T extends ChartRollout<T>> T request(Services services, Function<Chart, T> of) {
        Arguments arguments = services.arguments();
        Consumer<RenderRequest.Builder> options = renderOptions(services);
        ChartSource source = ChartSource.locate(services);
        Values values = ValuesFlags.read(services);
        Chart chart = source.load();
        return of.apply(chart)
                .values(values)
                .rendering(options)
                .createNamespace(arguments.isOn(CREATE_NAMESPACE))
                .crds(!arguments.isOn(SKIP_CRDS))
                .takeOwnership(arguments.isOn(ChangeFlags.TAKE_OWNERSHIP))
                .rollbackOnFailure(arguments.isOn(ROLLBACK) || arguments.isOn(ATOMIC))
                .hideSecrets(arguments.isOn(HIDE_SECRET));
    }

    /** What the flags set in a render. It fails at once if the post-renderer is missing. */
    public static Consumer<RenderRequest.Builder> renderOptions(Services services) {
        Optional<PostRenderer> postRenderer = PostRendererFlags.read(services);
        return render -> {
            configure(render, services);
            postRenderer.ifPresent(render::postRenderer);
        };
    }

    static RenderRequest.Builder configure(RenderRequest.Builder render, Services services) {
        Arguments arguments = services.arguments();
        AdviceSettings advice = new AdviceSettings(arguments, services.invocation());
        advice.silenced().forEach(render::silence);
        if (services.settings().isDebug()) {
            Set<String> told = ConcurrentHashMap.newKeySet();
            render.onEmptyLookup(call -> {
                if (told.add(call)) {
                    services.invocation().tell("Debug: " + call + " found nothing");
                }
            });
        }
        return render.validateSchema(!arguments.isOn(SKIP_SCHEMA))
                .checkValues(advice.valuesCheck())
                .schemaFetcher(services.schemaFetcher())
                .resolveHostNames(arguments.isOn(ENABLE_DNS))
                .subchartNotes(arguments.isOn(SUBCHART_NOTES));
    }

    public static Map<String, String> labels(Arguments arguments) {
        Map<String, String> labels = new HashMap<>();
        for (String given : arguments.all(LABELS)) {
            // With only one =, a comma is part of the value.
            for (String label : given.split(",", given.indexOf('=') == given.lastIndexOf('=') ? 1 : -1)) {
                int equals = label.indexOf('=');
                if (equals < 0) {
                    throw new CommandException("invalid argument \"" + label + "\" for \"" + LABELS.spelling()
                            + "\" flag: " + label + " must be formatted as key=value");
                }
                labels.put(label.substring(0, equals), label.substring(equals + 1));
            }
        }
        return labels;
    }

    public static void sayIfCancelled(String name, RuntimeException failure, Invocation invocation) throws IOException {
        if (failure instanceof CancellationException) {
            invocation.print("Release " + name + " has been cancelled.\n");
        }
    }
}
