package dev.pintle.cli.command.diff;

import dev.pintle.chart.PintleException;
import dev.pintle.chart.RenderRequest;
import dev.pintle.chart.Rendering;
import dev.pintle.chart.ValuesCheck;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.PostRendererFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.ValuesFlags;
import dev.pintle.cli.output.Failures;
import dev.pintle.release.DiffOptions;
import java.io.IOException;

/** {@code pintle diff local}, which renders two charts as {@code template} does. */
public final class DiffLocalCommand implements Command {
    private static final Flag RELEASE =
            Flag.text("release", "The release's name that templates see; release by default");

    @Override
    public Usage usage() {
        return new Usage(
                "CHART CHART",
                OperandCount.exactly(2),
                "pintle diff local ./shop-1.4.2.tgz ./shop -f production.yaml",
                ValuesFlags.CHECKED,
                new FlagGroup(
                        "Rendering",
                        RELEASE,
                        DiffFlags.CRDS,
                        InstallFlags.SKIP_SCHEMA,
                        InstallFlags.ENABLE_DNS,
                        DiffFlags.KUBE_VERSION,
                        DiffFlags.API_VERSIONS),
                DiffFlags.COMPARING,
                DiffFlags.PRINTING,
                PostRendererFlags.ALL,
                DiffFlags.UNSUPPORTED);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        DiffReport report = new DiffReport(services);
        DiffOptions options = DiffFlags.options(arguments);
        RenderRequest.Builder request = request(services);
        RenderRequest forNew = request.build();
        // Values that are meant for the new chart are no mistake in the old one.
        RenderRequest forOld = request.checkValues(ValuesCheck.OFF).build();
        Rendering before = render(arguments.operands().get(0), forOld, services);
        Rendering after = render(arguments.operands().get(1), forNew, services);
        report.print(services.pintle().releases().diffs(options).between(before, after));
    }

    private static RenderRequest.Builder request(Services services) {
        Arguments arguments = services.arguments();
        Invocation invocation = services.invocation();
        RenderRequest.Builder request = RenderRequest.builder();
        InstallFlags.renderOptions(services).accept(request);
        arguments
                .last(DiffFlags.KUBE_VERSION)
                .filter(version -> !version.isEmpty())
                .ifPresent(request::kubeVersion);
        return request.releaseName(arguments.last(RELEASE).orElse("release"))
                .namespace(services.namespace())
                .apiVersions(arguments.all(DiffFlags.API_VERSIONS))
                .values(ValuesFlags.read(services))
                .clock(invocation.clock())
                .onWarning(warning -> invocation.tell("Warning: " + warning));
    }

    /** Two versions of a chart have the same file names, so an error has to say which it is about. */
    private static Rendering render(String chart, RenderRequest request, Services services) {
        try {
            return ChartSource.locate(chart, services).load().render(request);
        } catch (PintleException e) {
            throw Failures.prefixed("failed to render chart \"" + chart + "\": ", e);
        }
    }
}
