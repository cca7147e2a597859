package dev.pintle.release;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.Explanation;
import dev.pintle.chart.Manifest;
import dev.pintle.chart.Rendering;
import dev.pintle.release.internal.objects.ManifestReader;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Remembers the objects that one operation could not write, to trace them to their templates if it fails. Thread-safe. */
final class Rejections {
    /** Each costs a render. */
    private static final int MAX_EXPLAINED = 5;

    private static final String PATH = "((?:[\\w./-]|\\[[^]\\n]*+])++)";
    /** The ways in which validation, server-side apply and the JSON decoder name a field. */
    private static final Pattern FIELD = Pattern.compile(String.join(
            "|",
            "(?:is invalid: \\[?|, )" + PATH + ": (?:Required|Invalid|Unsupported|Duplicate|Forbidden|Not found|Too )",
            "(?<=\\s)(?=\\.)" + PATH + ": (?:field not declared|expected |duplicate entries)",
            "unknown field \"" + PATH + "\"",
            "into Go struct field \\w*+" + PATH + " of type"));

    private record Rejection(JsonValue object, String reason) {
        /** An empty one stands for the whole object. */
        List<String> fields() {
            List<String> named = FIELD.matcher(reason)
                    .results()
                    .map(Rejections::onlyGroup)
                    .distinct()
                    .toList();
            String key = reason.replaceFirst("(?s).*: the value of (\\S+) needs quotes$|.*", "$1");
            return named.isEmpty() ? List.of("") : key.isEmpty() ? named : List.of(named.get(0) + "." + key);
        }

        boolean isOf(Manifest manifest) {
            return ManifestReader.documents(manifest.text()).stream()
                    .anyMatch(document -> document.text("kind").equals(object.text("kind"))
                            && Stream.of("name", "generateName")
                                    .allMatch(field ->
                                            document.text("metadata", field).equals(object.text("metadata", field)))
                            && List.of("", object.text("metadata", "namespace"))
                                    .contains(document.text("metadata", "namespace")));
        }
    }

    private final Queue<Rejection> all = new ConcurrentLinkedQueue<>();
    private final Set<Remedy> remedies = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Rendering rendering;

    void expectFrom(Rendering latest) {
        rendering = latest;
    }

    void add(JsonValue object, String reason) {
        all.add(new Rejection(object, reason));
    }

    void add(JsonValue object, OperationFailure failure) {
        add(object, failure.getMessage());
        RemediableFailure.remedyOf(failure).ifPresent(remedies::add);
    }

    /** For the operation's failure itself, and for the objects that were rejected on the way to it. */
    Set<Remedy> remedies(ReleaseException failure) {
        Set<Remedy> found = EnumSet.noneOf(Remedy.class);
        found.addAll(remedies);
        RemediableFailure.remedyOf(failure).ifPresent(found::add);
        return Collections.unmodifiableSet(found);
    }

    /** For those that the failure's message names, in its order. */
    List<Explanation> explain(String message) {
        Rendering source = rendering;
        Map<String, Explanation> found = new LinkedHashMap<>();
        List<Rejection> named = all.stream()
                .filter(rejection -> message.contains(rejection.reason()))
                .sorted(Comparator.comparingInt(rejection -> message.indexOf(rejection.reason())))
                .limit(MAX_EXPLAINED)
                .toList();
        for (Rejection rejection : named) {
            for (String field : rejection.fields().stream()
                    .limit(MAX_EXPLAINED - found.size())
                    .toList()) {
                Optional.ofNullable(source)
                        .flatMap(own -> explain(own, rejection, field))
                        .ifPresent(explanation -> found.putIfAbsent(explanation.toString(), explanation));
            }
        }
        return List.copyOf(found.values());
    }

    private static Optional<Explanation> explain(Rendering source, Rejection rejection, String field) {
        try {
            return Stream.concat(source.manifests().stream(), source.hooks().stream())
                    .filter(rejection::isOf)
                    .findFirst()
                    .flatMap(manifest -> source.explain(manifest, field));
        } catch (ChartException | OperationFailure e) {
            // The second render's lookups may fail, and the first failure is the one to report.
            return Optional.empty();
        }
    }

    private static String onlyGroup(MatchResult match) {
        return IntStream.rangeClosed(1, match.groupCount())
                .mapToObj(match::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }
}
