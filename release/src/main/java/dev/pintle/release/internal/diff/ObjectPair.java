package dev.pintle.release.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One object on both sides of a comparison. It is missing from one side at most.
 *
 * @param kept why it stays in the cluster, if it does though the later side lacks it
 */
public record ObjectPair(
        @Nullable Document before, @Nullable Document after, Optional<Events.Keep> kept) {
    public ObjectPair(@Nullable Document before, @Nullable Document after) {
        this(before, after, Optional.empty());
    }

    /** A name that comes more than once, as that of two hooks may, is paired in order. */
    public static List<ObjectPair> match(List<Document> before, List<Document> after, String namespace) {
        Map<KubeObject.Key, Deque<Document>> unpaired = new LinkedHashMap<>();
        for (Document document : after) {
            unpaired.computeIfAbsent(document.key(namespace), key -> new ArrayDeque<>())
                    .add(document);
        }
        List<ObjectPair> pairs = new ArrayList<>();
        for (Document document : before) {
            Deque<Document> namesakes = unpaired.get(document.key(namespace));
            pairs.add(new ObjectPair(document, namesakes == null ? null : namesakes.poll()));
        }
        unpaired.values().forEach(added -> added.forEach(document -> pairs.add(new ObjectPair(null, document))));
        return pairs;
    }

    public static Comparator<ObjectPair> byName(String namespace) {
        return Comparator.comparing(
                pair -> pair.latest().key(namespace),
                Comparator.comparing(KubeObject.Key::namespace)
                        .thenComparing(KubeObject.Key::name)
                        .thenComparing(KubeObject.Key::kind));
    }

    public Document latest() {
        return after != null ? after : requireNonNull(before);
    }

    public ObjectPair normalised() {
        return map(Document::normalised);
    }

    public ObjectPair withoutCarriageReturns() {
        return map(document -> new Document(document.body(), document.text().replace("\r\n", "\n")));
    }

    public boolean differs() {
        return before == null || after == null || !before.text().equals(after.text());
    }

    /** The lines are compared as they are, and then masked. */
    public List<LineDiff.Edit> edits(UnaryOperator<String> mask) {
        ObjectPair masked = map(document -> new Document(document.body(), mask.apply(document.text())));
        return LineDiff.withLinesOf(
                LineDiff.between(linesOf(before), linesOf(after)), linesOf(masked.before), linesOf(masked.after));
    }

    /** None for an object that is on one side only. */
    public List<JsonDiff.Edit> fieldEdits() {
        return before == null || after == null ? List.of() : JsonDiff.between(before.body(), after.body());
    }

    public static JsonValue bodyOf(@Nullable Document document) {
        return document == null ? JsonValue.MISSING : document.body();
    }

    private ObjectPair map(UnaryOperator<Document> change) {
        return new ObjectPair(
                before == null ? null : change.apply(before), after == null ? null : change.apply(after), kept);
    }

    private static List<String> linesOf(@Nullable Document document) {
        return document == null ? List.of() : Arrays.asList(document.text().split("\n", -1));
    }
}
