package dev.pintle.testing.internal.validate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.Location;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Writes annotations as a SARIF 2.1.0 log. Its texts are Java strings. */
public final class Sarif {
    private Sarif() {}

    /** The notices are what the tool says of its own run, and are no alerts. */
    public static String of(String tool, List<Annotation> results, List<String> notices) {
        List<JsonValue> rules = results.stream()
                .map(Annotation::rule)
                .distinct()
                .sorted()
                .map(rule ->
                        JsonValue.EMPTY.with("id", rule).withAt(rule.replace('-', ' '), "shortDescription", "text"))
                .toList();
        List<JsonValue> notifications = notices.stream()
                .map(text -> message(Annotation.Level.NOTE, text))
                .toList();
        JsonValue run = JsonValue.EMPTY
                .withAt(tool, "tool", "driver", "name")
                .withAt(rules, "tool", "driver", "rules")
                .with(
                        "invocations",
                        List.of(JsonValue.EMPTY
                                .with("executionSuccessful", true)
                                .with("toolExecutionNotifications", notifications)))
                .with("results", results.stream().map(Sarif::result).toList());
        JsonValue log = JsonValue.EMPTY
                .with("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .with("version", "2.1.0")
                .with("runs", List.of(run));
        return Json.indented(log, "  ") + "\n";
    }

    private static JsonValue result(Annotation annotation) {
        JsonValue result = message(annotation.level(), annotation.text()).with("ruleId", annotation.rule());
        Location anchor = annotation.anchor();
        if (anchor == null) {
            return result;
        }
        JsonValue place = JsonValue.EMPTY
                .withAt(uri(anchor.file()), "artifactLocation", "uri")
                .withAt(Math.max(1, anchor.line()), "region", "startLine");
        return result.with("locations", List.of(JsonValue.EMPTY.with("physicalLocation", place)));
    }

    /** In SARIF's text, braces mark a placeholder and {@code [text](target)} is a link. */
    private static JsonValue message(Annotation.Level level, String text) {
        String literal = text.replace("{", "{{").replace("}", "}}").replace("](", "] (");
        return JsonValue.EMPTY
                .with("level", level.name().toLowerCase(Locale.ROOT))
                .withAt(literal, "message", "text");
    }

    private static String uri(String file) {
        return Path.of(file).isAbsolute()
                ? Path.of(file).toUri().toASCIIString()
                : URLEncoder.encode(file, UTF_8).replace("+", "%20").replace("%2F", "/");
    }
}
