package dev.pintle.chart.internal.manifest;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A render's output, parted into CRDs, manifests, hooks and notes, each in the order of installation. */
public record SortedManifests(List<Document> crds, List<Document> manifests, List<Document> hooks, String notes) {
    private static final String NOTES = "NOTES.txt";
    private static final String HOOK_ANNOTATION = "helm.sh/hook";
    private static final Set<String> HOOK_EVENTS = Set.of(
            "pre-install",
            "post-install",
            "pre-upgrade",
            "post-upgrade",
            "pre-rollback",
            "post-rollback",
            "pre-delete",
            "post-delete",
            "test");

    /** Splits and sorts the output of each template. Throws {@link InvalidManifest}. */
    public static SortedManifests of(
            ComposedChart chart, SortedMap<String, String> outputs, boolean withSubchartNotes, Warnings warnings) {
        List<Document> manifests = new ArrayList<>();
        List<Document> hooks = new ArrayList<>();
        outputs.forEach((file, output) -> {
            for (DocumentSplitter.Part part :
                    file.endsWith(NOTES) ? List.<DocumentSplitter.Part>of() : DocumentSplitter.split(output)) {
                Document document = parse(file, output, part);
                Memory.keep(2.0 * Memory.PER_MAP
                        + 2.0 * part.text().length()
                        + (double) document.events().size() * Memory.PER_SCALAR);
                if (document.events().isEmpty()) {
                    manifests.add(document);
                } else if (HOOK_EVENTS.containsAll(document.events())) {
                    hooks.add(document);
                } else {
                    warnings.warn(
                            "skipping unknown hooks in " + file + ": " + String.join(",", document.events()), null);
                }
            }
        });
        manifests.sort(InstallOrder::compare);
        hooks.sort(InstallOrder::compare);
        String notes =
                withSubchartNotes ? allNotes(outputs) : outputs.getOrDefault(chart.name() + "/templates/" + NOTES, "");
        return new SortedManifests(crdsOf(chart), List.copyOf(manifests), List.copyOf(hooks), notes);
    }

    public static boolean isNotes(String file) {
        return file.endsWith(NOTES);
    }

    public static List<Document> crdsOf(ComposedChart chart) {
        List<Document> crds = new ArrayList<>();
        addCrds(chart, chart.name(), crds);
        return List.copyOf(crds);
    }

    private static String allNotes(SortedMap<String, String> outputs) {
        StringBuilder notes = new StringBuilder();
        outputs.forEach((file, output) -> {
            if (file.endsWith(NOTES)) {
                notes.append(notes.isEmpty() ? "" : "\n").append(output);
            }
        });
        return notes.toString();
    }

    /** Each file whole, for looking at output that does not parse. */
    public static SortedManifests unparsed(SortedMap<String, String> outputs) {
        List<Document> files = outputs.entrySet().stream()
                .filter(file -> !file.getKey().endsWith(NOTES)
                        && !GoString.trimSpace(file.getValue()).isEmpty())
                .map(file -> Document.verbatim(file.getKey(), file.getValue()))
                .toList();
        return new SortedManifests(List.of(), files, List.of(), "");
    }

    /** Whether {@link #of} would take this as a file's output. */
    public static boolean parses(String output) {
        try {
            DocumentSplitter.split(output).forEach(part -> parse("", output, part));
            return true;
        } catch (InvalidManifest e) {
            return false;
        }
    }

    /** How many lines of a file's output come before each document that has this one's kind and name, with its text. */
    public static SortedMap<Integer, String> find(Document wanted, String output) {
        SortedMap<Integer, String> found = new TreeMap<>();
        for (DocumentSplitter.Part part : DocumentSplitter.split(output)) {
            Document document = parse(wanted.source(), output, part);
            if (document.kind().equals(wanted.kind()) && document.name().equals(wanted.name())) {
                found.put(new Source("", output).position(part.offset()).line() - 1, part.text());
            }
        }
        return found;
    }

    /** The documents of a file's output, in order, by where each starts in it. Throws {@link InvalidManifest}. */
    public static Map<Position, Document> documentsIn(String file, String output) {
        Map<Position, Document> documents = new LinkedHashMap<>();
        int line = 1;
        int lineStart = 0;
        for (DocumentSplitter.Part part : DocumentSplitter.split(output)) {
            for (int end = output.indexOf('\n', lineStart); end >= 0 && end < part.offset(); line++) {
                lineStart = end + 1;
                end = output.indexOf('\n', lineStart);
            }
            documents.put(new Position(file, line, part.offset() - lineStart + 1), parse(file, output, part));
        }
        return documents;
    }

    private static Document parse(String file, String output, DocumentSplitter.Part part) {
        try {
            YamlFields head = YamlFields.of(Yaml.readTyped(part.text(), null), "util.SimpleHead");
            // Helm has no use for it, but refuses a list or map there.
            head.string("apiVersion");
            YamlFields metadata = head.object("metadata");
            return new Document(
                    file,
                    part.text(),
                    head.string("kind"),
                    metadata.string("name"),
                    events(metadata.stringMap("annotations").get(HOOK_ANNOTATION)));
        } catch (GoError | LimitExceeded e) {
            Position start = new Source(file, output).position(part.offset());
            throw new InvalidManifest(e instanceof YamlError yaml ? yaml.position(file, start.line() - 1) : start, e);
        }
    }

    private static List<String> events(@Nullable String annotation) {
        if (annotation == null) {
            return List.of();
        }
        return GoString.split(GoString.lower(annotation), ",").stream()
                .map(GoString::trimSpace)
                .map(event -> event.equals("test-success") ? "test" : event)
                .toList();
    }

    private static void addCrds(ComposedChart chart, String path, List<Document> crds) {
        for (ChartFile file : chart.source().files()) {
            if (file.isCrd()) {
                // Each alias of a subchart brings the same files again.
                Memory.keep(Memory.PER_MAP + (double) file.content().length());
                crds.add(Document.verbatim(path + "/" + file.name(), file.content()));
            }
        }
        chart.subcharts().forEach(subchart -> addCrds(subchart, ComposedChart.pathOf(subchart, path), crds));
    }

    /** A template whose output is not a YAML map. The position is in that output, not in the template. */
    public static final class InvalidManifest extends Failure {
        private final Position inOutput;

        InvalidManifest(Position inOutput, RuntimeException cause) {
            this("YAML parse error on " + inOutput.file() + ": " + cause.getMessage(), inOutput, cause);
        }

        public InvalidManifest(String message, Position inOutput, RuntimeException cause) {
            super(message, null, cause);
            this.inOutput = inOutput;
        }

        public Position inOutput() {
            return inOutput;
        }
    }
}
