package dev.pintle.chart.internal.lint;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.load.ChartTree;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.load.OutwardLinks;
import dev.pintle.chart.internal.load.PackedSubcharts;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds and opens the charts to lint. Messages name paths as they were given, from the working folder. */
public record LintTargets(Path workingFolder, boolean allowsOutwardLinks) {
    /** A chart to lint. The opener throws {@link Failure} for what is not a chart at all. */
    public record Target(Path path, Supplier<ChartTree> opener) {}

    public Target at(Path given) {
        return new Target(given, () -> {
            checkLinks(given);
            return open(given);
        });
    }

    /** Throws {@link Failure} for a link that the chart may not have. */
    public void checkLinks(Path given) {
        if (!allowsOutwardLinks) {
            OutwardLinks.refuseIn(workingFolder.resolve(given));
            // Helm's lint takes .. by the text, which is another folder if a link precedes it.
            OutwardLinks.refuseIn(workingFolder.resolve(given).toAbsolutePath().normalize());
        }
    }

    private Target subchartAt(Path path) {
        return new Target(path, () -> open(path));
    }

    /** Every chart folder and archive at any depth under {@code charts/}, inside archives too, without following links. */
    public List<Target> subchartsOf(Path chart) {
        List<Target> found = new ArrayList<>();
        try {
            checkLinks(chart);
        } catch (Failure reportedForTheChart) {
            return found;
        }
        if (isArchive(chart)) {
            collectPacked(chart, new PackedSubcharts(), found);
        } else {
            collect(chart.resolve("charts").normalize(), new PackedSubcharts(), found);
        }
        return found;
    }

    private void collectPacked(Path archive, PackedSubcharts packed, List<Target> found) {
        Path file = workingFolder.resolve(archive).toAbsolutePath().normalize();
        if (!Files.isRegularFile(file)) {
            return;
        }
        try (InputStream in = Files.newInputStream(file)) {
            for (ChartTree tree : packed.in(file, in)) {
                found.add(
                        new Target(archive.resolve(file.relativize(tree.path())).normalize(), () -> tree));
            }
        } catch (IOException e) {
            // The archive's own report says why it does not open.
        }
    }

    private void collect(Path path, PackedSubcharts packed, List<Target> found) {
        Budget.checkInterrupt();
        if (path.endsWith(LoadedChart.METADATA)) {
            found.add(subchartAt(requireNonNull(path.getParent())));
        } else if (isArchive(path)) {
            found.add(subchartAt(path));
            collectPacked(path, packed, found);
        }
        if (Files.isDirectory(workingFolder.resolve(path), LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> children = Files.list(workingFolder.resolve(path))) {
                children.map(Path::getFileName).sorted().forEach(name -> collect(path.resolve(name), packed, found));
            } catch (IOException | UncheckedIOException e) {
                // The chart above will fail to load, and say why.
            }
        }
    }

    private ChartTree open(Path given) {
        Path path = workingFolder.resolve(given).toAbsolutePath().normalize();
        if (isArchive(given)) {
            return unpack(given, path);
        }
        try {
            Files.readAttributes(path.resolve(LoadedChart.METADATA), BasicFileAttributes.class);
        } catch (IOException e) {
            throw failure(
                    "unable to check Chart.yaml file in chart: stat",
                    given.resolve(LoadedChart.METADATA).normalize(),
                    e);
        }
        return new ChartTree.Folder(path);
    }

    private static ChartTree unpack(Path given, Path path) {
        String activity = "unable to extract tarball";
        if (Files.isDirectory(path)) {
            throw new Failure(GoString.of(activity + ": read " + given + ": is a directory"));
        }
        try (InputStream in = Files.newInputStream(path)) {
            ChartTree tree = ChartTree.Unpacked.of(path, in);
            requireFolderName(tree);
            return tree;
        } catch (IOException e) {
            throw failure("unable to open tarball: open", given, e);
        } catch (Failure e) {
            throw e.during(activity);
        }
    }

    /** Requires the chart's name to be fit for a folder, since Helm unpacks the archive into one of that name. */
    private static void requireFolderName(ChartTree tree) {
        String name;
        try {
            name = tree.entry(LoadedChart.METADATA) == ChartTree.Entry.FILE
                    ? ChartYamlRules.read(tree).string("name")
                    : "";
        } catch (Failure e) {
            throw e.during("cannot load " + LoadedChart.METADATA);
        }
        if (name.isEmpty()) {
            throw new Failure("chart name not specified");
        } else if (name.equals(".") || name.equals("..")) {
            throw new Failure("chart name " + Quoting.quote(name) + " is not allowed");
        } else if (name.contains("/")) {
            throw new Failure("chart name " + Quoting.quote(name) + " must not contain path separators");
        }
    }

    private static Failure failure(String activity, Path file, IOException cause) {
        String message = Failure.reading(file, cause).getMessage();
        int reason = message.lastIndexOf(": ");
        return new Failure(
                activity + message.substring("open".length(), reason) + GoString.lower(message.substring(reason)),
                null,
                cause);
    }

    private static boolean isArchive(Path path) {
        return path.toString().endsWith(".tgz") || path.toString().endsWith(".tar.gz");
    }
}
