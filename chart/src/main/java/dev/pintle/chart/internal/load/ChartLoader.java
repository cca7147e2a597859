package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.yaml.TargetType;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives a chart's files their meanings, and loads the subcharts among them. Call it inside {@link Budget#run}. */
public final class ChartLoader {
    /** Real charts nest four or five deep; an archive can contain itself. */
    static final int MAX_DEPTH = 64;

    private static final String METADATA = LoadedChart.METADATA;
    private static final String REQUIREMENTS = "requirements.yaml";

    private final ChartSizeLimit sizeLimit = new ChartSizeLimit();
    private final Warnings warnings;

    private ChartLoader(Warnings warnings) {
        this.warnings = warnings;
    }

    public static LoadedChart load(Path path, Warnings warnings) {
        ChartLoader loader = new ChartLoader(warnings);
        return loader.top(loader.files(path), path.toString());
    }

    /** The files of a chart, and the rest of its load. */
    public record Unparsed(List<ChartFile> files, Supplier<LoadedChart> parser) {}

    public static Unparsed read(Path path, Warnings warnings) {
        ChartLoader loader = new ChartLoader(warnings);
        List<ChartFile> files = loader.files(path);
        return new Unparsed(files, () -> loader.top(files, path.toString()));
    }

    /** For replacing a lock that does not parse. Subcharts keep theirs. */
    public static LoadedChart loadWithoutLock(Path path, Warnings warnings) {
        ChartLoader loader = new ChartLoader(warnings);
        return loader.top(
                loader.files(path).stream().filter(file -> !isLock(file)).toList(), path.toString());
    }

    /** The name is what errors call the archive. */
    public static LoadedChart load(String name, byte[] archive, Warnings warnings) {
        return load(name, new ByteArrayInputStream(archive), warnings);
    }

    static LoadedChart load(String name, InputStream archive, Warnings warnings) {
        ChartLoader loader = new ChartLoader(warnings);
        return loader.top(ArchiveReader.read(archive, GoString.of(name), loader.sizeLimit), name);
    }

    public static List<ChartFile> files(String name, byte[] archive) {
        return ArchiveReader.read(new ByteArrayInputStream(archive), GoString.of(name), new ChartSizeLimit());
    }

    private LoadedChart top(List<ChartFile> files, String name) {
        LoadedChart chart = chart(files, GoString.of(name) + "/", 0);
        String apiVersion = chart.metadata().apiVersion();
        if (!apiVersion.equals("v1") && !apiVersion.equals("v2")) {
            throw new Failure("unsupported chart version: " + METADATA + " has apiVersion " + Quoting.quote(apiVersion)
                    + ", not v1 or v2");
        } else if (chart.metadata().deprecated()) {
            warnings.warn("this chart is deprecated", null);
        }
        return chart;
    }

    /** Takes any apiVersion, as lint does. */
    static LoadedChart load(Function<ChartSizeLimit, List<ChartFile>> files, String root, Warnings warnings) {
        ChartLoader loader = new ChartLoader(warnings);
        return loader.chart(files.apply(loader.sizeLimit), root, 0);
    }

    private List<ChartFile> files(Path path) {
        if (Files.isDirectory(path)) {
            if (!Files.exists(path.resolve(METADATA))) {
                throw new Failure(GoString.of(
                        "unable to detect chart at " + path.resolve(METADATA) + ": " + METADATA + " file is missing"));
            }
            return FolderReader.read(path, sizeLimit, warnings);
        }
        try (InputStream in = Files.newInputStream(path)) {
            return ArchiveReader.read(in, GoString.of(path.toString()), sizeLimit);
        } catch (IOException e) {
            throw Failure.reading(path, e);
        }
    }

    /** The root is where the chart is, as positions show it. */
    private LoadedChart chart(List<ChartFile> all, String root, int depth) {
        Map<String, ChartFile> byName = new HashMap<>();
        all.forEach(file -> byName.put(file.name(), file));
        YamlFields declared = declared(byName, root);
        Lock lock = null;
        Dict defaults = new Dict();

        List<ChartFile> templates = new ArrayList<>();
        List<ChartFile> files = new ArrayList<>();
        SortedMap<String, List<ChartFile>> bySubchart = new TreeMap<>();
        for (ChartFile file : all) {
            String name = file.name();
            if (isLock(file)) {
                lock = lock(file, root);
            }
            if (name.equals(LoadedChart.VALUES)) {
                defaults = defaults(file, root);
            } else if (name.startsWith("templates/")) {
                templates.add(file);
            } else if (name.startsWith("charts/") && !name.endsWith(".prov")) {
                List<String> parts = GoString.split(name, "/", 3);
                bySubchart
                        .computeIfAbsent(parts.get(1), key -> new ArrayList<>())
                        .add(new ChartFile(parts.size() > 2 ? parts.get(2) : "", file.content(), file.modified()));
            } else if (!name.equals(LoadedChart.SCHEMA)) {
                files.add(file);
            }
        }
        // Helm validates Chart.yaml only once the other files have parsed.
        Metadata metadata = metadata(declared, byName.get(REQUIREMENTS), root);
        files.removeIf(file -> !isPlainFile(file, metadata, root));
        List<LoadedChart> subcharts = new ArrayList<>();
        bySubchart.forEach((name, own) -> {
            if (!name.startsWith("_") && !name.startsWith(".")) {
                subcharts.add(subchart(name, own, metadata, root, depth + 1));
            }
        });
        byName.keySet().retainAll(List.of(METADATA, LoadedChart.VALUES, LoadedChart.SCHEMA));
        ChartFile schema = byName.get(LoadedChart.SCHEMA);
        ChartFiles referable = new ChartFiles(List.of(List.copyOf(byName.values()), files, templates), subcharts);
        return new LoadedChart(
                metadata,
                defaults,
                schema == null ? null : new ValuesSchema(root + LoadedChart.SCHEMA, schema.content(), referable::read),
                List.copyOf(templates),
                List.copyOf(files),
                Map.copyOf(byName),
                lock,
                List.copyOf(subcharts),
                depth > 0 && root.endsWith(".tgz/"));
    }

    /** What the files say of the chart, without loading the rest. */
    public static Metadata metadata(List<ChartFile> files, String root) {
        Map<String, ChartFile> byName = new HashMap<>();
        files.forEach(file -> byName.put(file.name(), file));
        return metadata(declared(byName, root), byName.get(REQUIREMENTS), root);
    }

    private static YamlFields declared(Map<String, ChartFile> byName, String root) {
        ChartFile file = byName.get(METADATA);
        if (file == null) {
            throw new Failure(
                            METADATA + " file is missing in " + root
                                    + " (it must be at the top of a chart, and not ignored; charts/ may hold only chart folders and .tgz files)")
                    .thatHelmWords(METADATA + " file is missing");
        }
        return fields(file, root);
    }

    private static Metadata metadata(YamlFields fields, @Nullable ChartFile requirements, String root) {
        try {
            return Metadata.read(requirements == null ? fields : fields.overlaidBy(fields(requirements, root)));
        } catch (Failure e) {
            throw e.position() != null ? e : new Failure(e.getMessage(), new Position(root + METADATA, 1, 1));
        }
    }

    private static YamlFields fields(ChartFile file, String root) {
        String shown = root + file.name();
        TargetType.Fields type = file.name().endsWith(".lock") ? ChartYamlTypes.LOCK : ChartYamlTypes.METADATA;
        try {
            return Yaml.reading(shown, 0, () -> type.read(file.content(), shown));
        } catch (Failure e) {
            throw e.during("cannot load " + file.name());
        }
    }

    private static boolean isLock(ChartFile file) {
        return file.name().equals("Chart.lock") || file.name().equals("requirements.lock");
    }

    private static Lock lock(ChartFile file, String root) {
        YamlFields lock = fields(file, root);
        try {
            return Lock.read(lock);
        } catch (GoError e) {
            throw new Failure("cannot load " + file.name() + ": " + e.getMessage(), lock.origin("generated"), e);
        }
    }

    private static Dict defaults(ChartFile file, String root) {
        try {
            return ValuesFile.parse(root + file.name(), file.content());
        } catch (Failure e) {
            throw e.during("cannot load " + file.name());
        }
    }

    /** Whether templates see it in {@code .Files}. */
    private boolean isPlainFile(ChartFile file, Metadata metadata, String root) {
        String name = file.name();
        boolean belongsToV1 = name.equals(REQUIREMENTS) || name.equals("requirements.lock");
        if (belongsToV1 && !metadata.apiVersion().equals("v1")) {
            warnings.warn(
                    "since apiVersion v2, dependencies belong in Chart.yaml and Chart.lock",
                    new Position(root + name, 1, 1));
            return false;
        }
        return !name.equals(METADATA) && !name.equals("Chart.lock");
    }

    /** The files are named from the subchart's root; an archive is the one file with no name. */
    private LoadedChart subchart(String name, List<ChartFile> own, Metadata parent, String parentRoot, int depth) {
        String location = parentRoot + "charts/" + name;
        try {
            if (depth > MAX_DEPTH) {
                throw new Failure("subcharts are nested deeper than the limit of " + MAX_DEPTH + " levels");
            }
            List<ChartFile> files = name.endsWith(".tgz")
                    ? ArchiveReader.read(
                            new ByteArrayInputStream(GoString.bytes(own.get(0).content())), location, sizeLimit)
                    : own;
            return chart(files, location + "/", depth);
        } catch (Failure e) {
            throw e.during("error unpacking subchart " + name + " in " + parent.name());
        }
    }
}
