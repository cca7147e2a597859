package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Answers {@code helm template} and {@code helm lint} through this module's API, so that one recorded or generated case
 * suits both real Helm and the library. Of the flags it knows only those that give values.
 */
public final class ChartCommands {
    public static final Program PINTLE = call -> new ChartCommands(call).run();

    private final Program.Call call;
    private final boolean givesAdvice;
    private final List<String> operands = new ArrayList<>();
    private final Map<String, List<String>> flags = new HashMap<>();
    private final StringBuilder err = new StringBuilder();

    private ChartCommands(Program.Call call) {
        this.call = call;
        this.givesAdvice = !"off".equals(call.environment().get("PINTLE_ADVICE"));
        for (Iterator<String> words = call.arguments().iterator(); words.hasNext(); ) {
            String word = words.next();
            if (word.startsWith("-")) {
                String[] flag = word.split("=", 2);
                String value = flag.length == 2 ? flag[1] : word.startsWith("--skip") ? "true" : words.next();
                flags.computeIfAbsent(flag[0], name -> new ArrayList<>()).add(value);
            } else {
                operands.add(word);
            }
        }
    }

    private Program.Result run() {
        Path chart = call.folder().resolve(operands.get(operands.size() - 1));
        try {
            return operands.get(0).equals("lint") ? lint(chart) : template(chart);
        } catch (ChartException e) {
            return failure(e.getMessage()
                    + (e instanceof InvalidManifestException ? "\n\nUse --debug flag to render out invalid YAML" : "")
                    + (givesAdvice ? explanationOf(e) : ""));
        }
    }

    private Program.Result template(Path folder) {
        RenderRequest request = RenderRequest.builder()
                .releaseName(operands.size() > 2 ? operands.get(1) : "release-name")
                .validateSchema(take("--skip-schema-validation").isEmpty())
                .values(values())
                .clock(Clock.systemUTC())
                .onWarning(this::warn)
                .build();
        assertThat(flags).as("unknown flags").isEmpty();
        Chart chart = Chart.load(folder);
        chart.warnings().forEach(this::warn);
        byte[] output = chart.render(request).withoutCrds().toBytes();
        return new Program.Result(0, new String(output, ISO_8859_1), err.toString());
    }

    /** Gives only standard error, where the findings are explained. */
    private Program.Result lint(Path folder) {
        LintReport report = Linter.builder().build().lint(List.of(folder)).get(0);
        report.findings().stream()
                .flatMap(finding -> finding.explanation().stream())
                .filter(explanation -> givesAdvice)
                .forEach(explanation -> err.append("\n" + explanation + "\n"));
        return report.failsAt(Finding.Severity.ERROR)
                ? failure("1 chart(s) linted, 1 chart(s) failed")
                : new Program.Result(0, "", err.toString());
    }

    /** As in Helm, the flags apply kind by kind, whatever their order. */
    private Values values() {
        Values.Builder values = Values.builder();
        take("-f").forEach(name -> values.file(call.folder().resolve(name)));
        take("--set-json").forEach(values::setJson);
        take("--set").forEach(values::set);
        take("--set-string").forEach(values::setString);
        take("--set-literal").forEach(values::setLiteral);
        return values.build();
    }

    private List<String> take(String flag) {
        return requireNonNullElse(flags.remove(flag), List.of());
    }

    private void warn(Warning warning) {
        err.append("Warning: " + warning + "\n");
    }

    private Program.Result failure(String message) {
        return new Program.Result(1, "", err + "Error: " + message + "\n");
    }

    private static String explanationOf(ChartException failure) {
        return failure.explanation()
                .map(explanation -> "\n\n" + explanation)
                .or(() -> failure.location()
                        .filter(at -> !failure.getMessage().contains(at.file() + ":" + at.line()))
                        .map(at -> "\n  in " + at))
                .orElse("");
    }
}
