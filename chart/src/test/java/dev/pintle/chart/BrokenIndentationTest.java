package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.ChartLoader;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.render.TemplateEngine;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.exec.Tracer;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;

/** Breaks the indentation of one line of a template at a time, and expects that very line to be blamed. */
class BrokenIndentationTest {
    private static final long SEED = Long.getLong("pintle.seed", 1);
    private static final Pattern WIDTH = Pattern.compile("\\bn?indent (\\d+)");
    private static final int[] SHIFTS = {-4, -2, -2, -1, 1, 2, 2, 4};
    private static final RenderRequest REQUEST =
            RenderRequest.builder().validateSchema(false).build();

    private final Random random = new Random(SEED);
    private final List<String> misses = new ArrayList<>();
    private ParseCache cache = new ParseCache();
    private int unparsable;

    @Test
    void inOurOwnCharts(TestReporter reporter) {
        try (Scratch folder = new Scratch()) {
            Scaffold.create(folder.path().resolve("new"));
            for (Path chart : List.of(Path.of("../examples/shop"), folder.path().resolve("new"))) {
                breakLines(chart, 100, 1000);
            }
        }
        assertBlamed(reporter);
    }

    @Test
    void inRealCharts(TestReporter reporter) throws IOException {
        String corpus = System.getProperty("pintle.corpus", "");
        assumeFalse(corpus.isEmpty(), "-Dpintle.corpus names no folder of charts");
        try (Stream<Path> files = Files.walk(Path.of(corpus))) {
            files.filter(file -> file.toString().endsWith(".tgz"))
                    .sorted()
                    .forEach(archive -> breakLines(archive, 4, 40));
        }
        assertBlamed(reporter);
    }

    private void assertBlamed(TestReporter reporter) {
        reporter.publishEntry(
                "Seed " + SEED + ": blamed " + (unparsable - misses.size()) + " of " + unparsable + " broken lines");
        assertThat(unparsable).isGreaterThanOrEqualTo(100);
        assertThat(misses.size()).as(String.join("\n\n", misses)).isLessThanOrEqualTo(unparsable / 10);
    }

    private void breakLines(Path path, int wanted, int attempts) {
        LoadedChart chart = Budget.run(() -> ChartLoader.load(path, Warnings.IGNORED));
        cache = new ParseCache();
        List<ChartFile> files = filesInUse(chart);
        int goal = unparsable + wanted;
        for (int i = 0; i < attempts && unparsable < goal && !files.isEmpty(); i++) {
            ChartFile file = files.get(random.nextInt(files.size()));
            List<String> lines = new ArrayList<>(GoString.split(file.content(), "\n"));
            int index = random.nextInt(lines.size());
            String sound = lines.set(index, broken(lines.get(index)));
            try {
                if (!sound.isBlank() && !sound.equals(lines.get(index))) {
                    render(with(chart, new ChartFile(file.name(), String.join("\n", lines), file.modified())));
                }
            } catch (InvalidManifestException e) {
                judge(e, nameOf(file, chart), index + 1, sound);
            } catch (ChartException e) {
                // A template that reads its own YAML back may fail before anything is parsed.
            }
        }
    }

    private Rendering render(LoadedChart chart) {
        return ChartException.guard(() -> new RenderPipeline(chart, cache, REQUEST).run());
    }

    private static String nameOf(ChartFile file, LoadedChart chart) {
        return chart.metadata().name() + "/" + file.name();
    }

    private static LoadedChart with(LoadedChart chart, ChartFile changed) {
        List<ChartFile> templates = chart.templates().stream()
                .map(file -> file.name().equals(changed.name()) ? changed : file)
                .toList();
        return new LoadedChart(
                chart.metadata(),
                chart.defaults(),
                chart.schema(),
                templates,
                chart.files(),
                chart.topFiles(),
                chart.lock(),
                chart.subcharts(),
                chart.isPackedSubchart());
    }

    /** The helpers, and the templates that write something with the default values. None if the chart needs more, or is slow. */
    private List<ChartFile> filesInUse(LoadedChart chart) {
        try {
            refuseKeyGeneration(chart);
            Rendering rendering = render(chart);
            Set<String> used = Stream.concat(rendering.manifests().stream(), rendering.hooks().stream())
                    .map(Manifest::source)
                    .collect(Collectors.toSet());
            return chart.templates().stream()
                    .filter(file -> file.name().endsWith(".tpl") || used.contains(nameOf(file, chart)))
                    .toList();
        } catch (ChartException e) {
            return List.of();
        }
    }

    private void refuseKeyGeneration(LoadedChart chart) {
        Tracer guard = new Tracer() {
            @Override
            public void called(Source source, int offset, String function, @Nullable Object result) {
                if (function.startsWith("gen")) {
                    throw new Failure("making keys takes seconds for each render");
                }
            }
        };
        ChartException.guard(() -> TemplateEngine.render(
                Composition.of(chart, new Dict(), Warnings.IGNORED), REQUEST.settings, cache, guard));
    }

    private String broken(String line) {
        int shift = SHIFTS[random.nextInt(SHIFTS.length)];
        Matcher width = WIDTH.matcher(line);
        if (width.find()) {
            return line.substring(0, width.start(1))
                    + Math.max(0, Integer.parseInt(width.group(1)) + shift)
                    + line.substring(width.end(1));
        }
        String text = line.stripLeading();
        return " ".repeat(Math.max(0, line.length() - text.length() + shift)) + text;
    }

    private void judge(InvalidManifestException failure, String file, int line, String sound) {
        unparsable++;
        if (failure.location()
                .filter(at -> at.file().equals(file) && at.line() == line)
                .isEmpty()) {
            misses.add(file + ":" + line + " was\n" + sound + "\n"
                    + failure.explanation().map(Explanation::toString).orElse(""));
        }
    }
}
