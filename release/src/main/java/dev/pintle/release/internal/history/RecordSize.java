package dev.pintle.release.internal.history;

import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Keeps a record within the megabyte that a Secret or a ConfigMap may hold. */
public final class RecordSize {
    public static final int LIMIT = 1 << 20;

    /** For what a record gains by its end: the runs of its hooks, and why it failed. */
    private static final int RESERVE = 16 << 10;

    private static final int LONGEST_DESCRIPTION = 4 << 10;
    private static final int PARTS_NAMED = 4;

    private RecordSize() {}

    /** Drops the chart's files from too large a record, since no rollback needs them, and then its note of the integers. Fails if that is not enough. */
    static Revision fitted(Revision release, Consumer<String> warnings) {
        if (size(release) + RESERVE <= LIMIT) {
            return release;
        }
        Revision lean = release.with(
                "chart", release.record().at("chart").without("templates").without("files"));
        if (size(lean) + RESERVE > LIMIT
                && release.record().at(RecordFormat.INTEGERS).isPresent()) {
            Revision plain = fitted(release.withoutIntegers(), warnings);
            warnings.accept(
                    "the release record has no room to note which values are integers, so they are read back and reused as floats, as in Helm");
            return plain;
        } else if (size(lean) + RESERVE > LIMIT) {
            throw new OperationFailure("the release is too large to record: it takes " + kibibytes(size(lean))
                    + " even without the chart's files, and " + kibibytes(LIMIT - RESERVE)
                    + " fit. Its largest parts, compressed: " + largestParts(lean));
        }
        warnings.accept(
                "the release record is stored without the chart's templates and files, which would take it past the limit of 1 MiB. Rollbacks and upgrades do not need them");
        return lean;
    }

    /** The payload, with the description cut if need be: many objects that fail at once can give it any length. */
    static String encode(Revision release) {
        String payload = RecordFormat.encode(release.record());
        return payload.length() <= LIMIT || release.description().length() <= LONGEST_DESCRIPTION
                ? payload
                : RecordFormat.encode(
                        release.withInfo("description", release.description().substring(0, LONGEST_DESCRIPTION) + "...")
                                .record());
    }

    private static String largestParts(Revision release) {
        Map<String, String> parts = new HashMap<>(Map.of(
                "the given values", Json.write(release.record().at("config")),
                "the chart's values", Json.write(release.record().at("chart", "values")),
                "the chart's schema", release.record().text("chart", "schema"),
                "the notes", release.record().text("info", "notes")));
        for (String document : release.manifest().split("(?m)^---\n# Source: ", -1)) {
            parts.merge(document.lines().findFirst().orElse("the manifest"), document, String::concat);
        }
        release.hooks().forEach(hook -> parts.merge(hook.source(), hook.manifest(), String::concat));
        return parts.entrySet().stream()
                .map(part -> Map.entry(
                        part.getKey(),
                        RecordFormat.encode(JsonValue.EMPTY.with("manifest", part.getValue()))
                                .length()))
                .filter(part -> part.getValue() >= 1 << 10)
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(PARTS_NAMED)
                .map(part -> part.getKey() + " (" + kibibytes(part.getValue()) + ")")
                .collect(Collectors.joining(", "));
    }

    private static int size(Revision release) {
        return RecordFormat.encode(release.record()).length();
    }

    private static String kibibytes(int bytes) {
        return (bytes >> 10) + " KiB";
    }
}
