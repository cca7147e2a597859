package dev.pintle.testing;

import dev.pintle.chart.Finding;
import dev.pintle.chart.LintReport;
import dev.pintle.chart.Location;
import dev.pintle.chart.Warning;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.testing.internal.validate.Annotation;
import dev.pintle.testing.internal.validate.Sarif;
import dev.pintle.testing.internal.validate.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How programs read what {@link Validator} and {@link dev.pintle.chart.Linter} find. Files are named from the working folder. */
public enum FindingFormat {
    /** One object, with a list of {@code findings}. */
    JSON,
    /** SARIF 2.1.0, for code scanning. */
    SARIF,
    /** Workflow commands, which GitHub Actions shows as annotations. */
    GITHUB;

    /** One finding, for CI services and for JSON. */
    private record Entry(Annotation annotation, JsonValue json) {}

    /** The violations, the warnings of the renders, and the kinds that have no schema. */
    public String write(Validation validation) {
        SourceFiles files = new SourceFiles(validation.workingFolder, validation.chart);
        List<Entry> entries = new ArrayList<>();
        validation.violations().forEach(violation -> entries.add(entry(violation, files)));
        validation.warnings().forEach(warning -> entries.add(entry(warning, files)));
        List<Validation.UncheckedKind> unchecked = validation.uncheckedKinds();
        JsonValue head = JsonValue.EMPTY
                .with("passed", validation.passed())
                .with("objects", validation.objects())
                .with("schemaVersion", Validator.schemaVersion())
                .with("ciValues", validation.ciValues())
                .with(
                        "unchecked",
                        unchecked.stream()
                                .map(kind -> JsonValue.EMPTY
                                        .with("apiVersion", kind.apiVersion())
                                        .with("kind", kind.kind()))
                                .toList());
        return write(
                "pintle validate",
                head,
                entries,
                unchecked.stream()
                        .map(kind -> kind + " has no schema, so only its metadata was checked")
                        .toList());
    }

    /**
     * What lint found.
     *
     * @param warnings what its listener heard
     * @param least findings that are less serious are left out
     */
    public String write(List<LintReport> reports, List<Warning> warnings, Finding.Severity least, Path workingFolder) {
        List<Entry> entries = new ArrayList<>();
        for (LintReport report : reports) {
            SourceFiles files = new SourceFiles(workingFolder, report.chart());
            Stream<Entry> refusal = report.refusal().stream()
                    .map(reason -> entry(Finding.Severity.ERROR, "not-a-chart", reason, "", List.of(), files));
            Stream<Entry> findings = report.findings().stream()
                    .filter(finding -> finding.severity().compareTo(least) >= 0)
                    .map(finding -> entry(finding, files));
            Stream.concat(refusal, findings)
                    .forEach(entry -> entries.add(new Entry(
                            entry.annotation(),
                            entry.json().with("chart", report.chart().toString()))));
        }
        // A warning does not say which chart it is about.
        SourceFiles files = new SourceFiles(
                workingFolder, reports.size() == 1 ? reports.get(0).chart() : null);
        if (least != Finding.Severity.ERROR) {
            warnings.forEach(warning -> entries.add(entry(warning, files)));
        }
        List<String> charts =
                reports.stream().map(report -> report.chart().toString()).toList();
        return write("pintle lint", JsonValue.EMPTY.with("charts", charts), entries, List.of());
    }

    private String write(String tool, JsonValue head, List<Entry> entries, List<String> notices) {
        List<Annotation> annotations = entries.stream().map(Entry::annotation).toList();
        return switch (this) {
            case JSON ->
                Json.indented(
                                head.with(
                                        "findings",
                                        entries.stream().map(Entry::json).toList()),
                                "  ") + "\n";
            case SARIF -> Sarif.of(tool, annotations, notices);
            case GITHUB ->
                Stream.concat(
                                annotations.stream(),
                                notices.stream()
                                        .map(text -> new Annotation(Annotation.Level.NOTE, "no-schema", text, null)))
                        .map(Annotation::toGitHubCommand)
                        .collect(Collectors.joining());
        };
    }

    private static Entry entry(Violation violation, SourceFiles files) {
        Entry plain = entry(
                violation.severity(),
                violation.rule().label(),
                violation.message(),
                violation.context(),
                violation.places(),
                files);
        JsonValue json = plain.json()
                .with("apiVersion", violation.apiVersion())
                .with("kind", violation.kind())
                .with("name", violation.name())
                .with("field", violation.field())
                .with("copiedBy", violation.copiedBy().map(FindingFormat::json).orElse(null))
                .with("ciValues", violation.ciValues());
        return new Entry(plain.annotation(), json);
    }

    private static Entry entry(Finding finding, SourceFiles files) {
        // The path is a file of the chart, or a folder, or for a mistake in the values their file and line.
        Matcher line = Pattern.compile("(.+):(\\d{1,9})").matcher(finding.path());
        Optional<Location> place = finding.location()
                .or(() -> line.matches()
                        ? Optional.of(new Location(line.group(1), Integer.parseInt(line.group(2)), 0))
                        : Optional.empty())
                .map(files::resolve)
                .or(() -> finding.path().matches("(?s)[^/-].*[^/]") ? files.inChart(finding.path()) : Optional.empty());
        String hints = finding.explanation()
                .map(explanation -> String.join("\n", explanation.hints()))
                .orElse("");
        return entry(
                finding.severity(),
                "lint",
                finding.message(),
                hints,
                place.stream().toList(),
                files);
    }

    private static Entry entry(Warning warning, SourceFiles files) {
        List<Location> places = warning.location().map(files::resolve).stream().toList();
        return entry(Finding.Severity.WARNING, warning.kind().label(), warning.message(), "", places, files);
    }

    private static Entry entry(
            Finding.Severity severity,
            String rule,
            String message,
            String context,
            List<Location> places,
            SourceFiles files) {
        Annotation.Level level =
                severity == Finding.Severity.INFO ? Annotation.Level.NOTE : Annotation.Level.valueOf(severity.name());
        return new Entry(
                Annotation.at(places, files, level, rule, context.isEmpty() ? message : message + "\n" + context),
                JsonValue.EMPTY
                        .with("severity", severity.name().toLowerCase(Locale.ROOT))
                        .with("rule", rule)
                        .with("message", message)
                        .with("location", places.isEmpty() ? null : json(places.get(0))));
    }

    private static JsonValue json(Location location) {
        return JsonValue.EMPTY
                .with("file", location.file())
                .with("line", location.line())
                .with("column", location.column());
    }
}
