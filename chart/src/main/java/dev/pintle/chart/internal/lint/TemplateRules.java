package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.compose.SchemaCheck;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.KubeVersion;
import dev.pintle.chart.internal.render.LineOrigins;
import dev.pintle.chart.internal.render.TemplateEngine;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.schema.ValuesSchema;
import dev.pintle.chart.internal.sourcemap.TracedReplay;
import dev.pintle.chart.internal.sourcemap.YamlErrorLocator;
import dev.pintle.chart.internal.yaml.TargetType;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.text.Runes;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders the chart with its subcharts, and checks what the chart's own templates wrote. */
final class TemplateRules {
    private static final Set<String> EXTENSIONS = Set.of(".yaml", ".yml", ".tpl", ".txt");
    private static final Set<String> KINDS_WITH_SELECTOR =
            Set.of("Deployment", "ReplicaSet", "DaemonSet", "StatefulSet");
    private static final int MAX_SCANNED_LINE = 65_535;

    private static final TargetType ANNOTATED = new TargetType.Fields(
            "struct { Annotations map[string]string }", Map.of("Annotations", new TargetType.MapOf(TargetType.STRING)));
    private static final TargetType ITEM =
            new TargetType.Fields("struct { Metadata " + ANNOTATED.type() + " }", Map.of("Metadata", ANNOTATED));
    private static final TargetType.Fields LIST = new TargetType.Fields(
            "struct { Items []" + ITEM.type() + " }", Map.of("Items", new TargetType.ListOf(ITEM)));

    private final Source output;
    private final LineOrigins origins;
    private final TracedReplay replay;
    private final KubeVersion kubeVersion;
    private final Problems problems;

    private TemplateRules(
            Source output, LineOrigins origins, TracedReplay replay, KubeVersion kubeVersion, Problems problems) {
        this.replay = replay;
        this.output = output;
        this.origins = origins;
        this.kubeVersion = kubeVersion;
        this.problems = problems;
    }

    static void check(LoadedChart chart, LintRun run, Problems problems) {
        Composition composition;
        try {
            composition = Composition.forLint(chart, run.values(), run.warnings());
        } catch (Failure e) {
            // Helm passes such a chart without a word.
            run.warnings().warn("the templates were not checked: " + e.getMessage(), e.position());
            return;
        }
        String root = composition.chart().name() + "/";
        LineOrigins origins = new LineOrigins(name -> name.startsWith(root + "templates/"));
        SortedMap<String, String> outputs;
        try {
            ValuesSchema.Fetcher schemas = run.schemas();
            if (schemas != null) {
                SchemaCheck.require(composition, schemas, run.warnings());
            }
            outputs = TemplateEngine.renderForLint(composition, run.settings(), origins, run.warnings());
        } catch (Failure e) {
            problems.failure("", e);
            return;
        } catch (LimitExceeded e) {
            problems.error(e.getMessage(), null);
            return;
        }
        TracedReplay replay = new TracedReplay(
                () -> Composition.forLint(chart, run.values(), Warnings.IGNORED),
                (again, tracer) -> TemplateEngine.renderForLint(again, run.settings(), tracer, Warnings.IGNORED));
        for (ChartFile file : chart.templates()) {
            Source output = new Source(root + file.name(), outputs.getOrDefault(root + file.name(), ""));
            if (!new TemplateRules(output, origins, replay, run.settings().kubeVersion(), problems.at(file.name()))
                    .checkFile()) {
                return;
            }
        }
    }

    /** False if the output does not parse, after which Helm looks at no other template. */
    private boolean checkFile() {
        String extension = SlashPaths.extension(output.name());
        if (!EXTENSIONS.contains(extension)) {
            problems.error(
                    "file extension '" + extension + "' not valid. Valid extensions are .yaml, .yml, .tpl, or .txt",
                    null);
        }
        if (!List.of(".yaml", ".yml").contains(GoString.lower(extension))
                || GoString.trimSpace(output.text()).isEmpty()) {
            return true;
        }
        checkFirstLine();
        try {
            ObjectDecoder.read(output, this::checkObject);
            return true;
        } catch (Failure e) {
            Failure placed = new Failure(e.getMessage(), inTemplate(e.position()));
            problems.failure(
                    ObjectDecoder.UNPARSABLE,
                    Optional.ofNullable(e.position())
                            .flatMap(fault -> YamlErrorLocator.of(replay, fault, ObjectDecoder::parses))
                            .map(placed::explainedBy)
                            .orElse(placed));
            return false;
        }
    }

    private void checkFirstLine() {
        String text = output.text();
        int first = text.length() - GoString.trimStart(text, Runes::isSpace).length();
        int end = text.indexOf('\n', first);
        String line = text.substring(text.lastIndexOf('\n', first) + 1, end < 0 ? text.length() : end);
        if (line.length() > MAX_SCANNED_LINE) {
            problems.warning("bufio.Scanner: token too long", inTemplate(output.position(first)));
        } else if (line.startsWith(" ") || line.startsWith("\t")) {
            problems.warning(
                    "document starts with an illegal indent: " + Quoting.quote(GoString.trimSuffix(line, "\r"))
                            + ", which may cause parsing problems",
                    inTemplate(output.position(first)));
        }
    }

    private void checkObject(ObjectDecoder.Head head) {
        Stream.of(
                        ObjectNameRules.fault(head.kind(), head.name()),
                        DeprecatedApis.notice(head.apiVersion(), head.kind(), kubeVersion))
                .flatMap(Optional::stream)
                .forEach(message -> problems.warning(message, inTemplate(head.position())));
        // Helm looks for the words anywhere in the file.
        if (KINDS_WITH_SELECTOR.contains(head.kind())
                && !output.text().contains("matchLabels")
                && !output.text().contains("matchExpressions")) {
            problems.error(
                    "a " + head.kind() + " must contain matchLabels or matchExpressions, and "
                            + Quoting.quote(head.name()) + " does not",
                    inTemplate(head.position()));
        } else if (head.kind().equals("List")) {
            checkListItems();
        }
    }

    /** Helm reads the file's first document here, whichever one the list is. */
    private void checkListItems() {
        try {
            Yaml.reading(output.name(), 0, () -> LIST.read(output.text(), output.name())).objects("items").stream()
                    .map(item -> item.object("metadata"))
                    .filter(metadata -> metadata.stringMap("annotations").containsKey("helm.sh/resource-policy"))
                    .findFirst()
                    .ifPresent(metadata -> problems.error(
                            "annotation 'helm.sh/resource-policy' within List objects are ignored",
                            inTemplate(metadata.origin("annotations"))));
        } catch (Failure e) {
            problems.error(ObjectDecoder.UNPARSABLE + e.getMessage(), inTemplate(e.position()));
        }
    }

    private @Nullable Position inTemplate(@Nullable Position inOutput) {
        return inOutput == null ? null : origins.of(inOutput);
    }
}
