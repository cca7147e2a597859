package dev.pintle.release.internal.objects;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.Explanation;
import dev.pintle.chart.Manifest;
import dev.pintle.chart.Rendering;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A failure that knows which objects were refused, and which of their fields, so that it can be traced to the templates. */
public final class RejectedObjects extends OperationFailure {
    /** Each explanation costs a render. */
    private static final int MAX_EXPLAINED = 5;

    /**
     * One object that was refused, by the server or before it was sent.
     *
     * @param fields paths such as {@code spec.ports[0].port}; none if the fault is with the whole object
     */
    public record Rejection(JsonValue object, List<String> fields, OperationFailure reason) {}

    private final transient List<Rejection> rejections;
    private final transient @Nullable Rendering source;

    public RejectedObjects(String message, List<Rejection> rejections) {
        this(message, rejections, List.of());
    }

    /** The other failures are those of objects whose writes got no answer. */
    public RejectedObjects(String message, List<Rejection> rejections, List<OperationFailure> others) {
        super(
                message,
                null,
                Stream.concat(rejections.stream().map(RejectedObjects::failureOf), others.stream())
                        .toList());
        this.rejections = rejections;
        this.source = null;
    }

    private RejectedObjects(OperationFailure shown, List<Rejection> rejections, @Nullable Rendering source) {
        super(shown.getMessage(), shown);
        this.rejections = rejections;
        this.source = source;
    }

    private static OperationFailure failureOf(Rejection rejection) {
        return new ObjectFailure(
                rejection.reason().failureKind().or(FailureKind.REJECTED), rejection.object(), rejection.reason());
    }

    /**
     * Joins the rejections behind a failure with the rendering that their objects came from.
     *
     * @param shown the error that the user gets, which differs from the failure if undoing that has failed too
     */
    public static OperationFailure traced(
            OperationFailure failure, @Nullable Rendering source, OperationFailure shown) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof RejectedObjects rejected) {
                return new RejectedObjects(shown, rejected.rejections, source);
            }
        }
        return shown;
    }

    public List<Rejection> rejections() {
        return rejections;
    }

    /** Where the templates wrote the first few of the rejected objects or fields. */
    public List<Explanation> explain() {
        Map<String, Explanation> found = new LinkedHashMap<>();
        for (Rejection rejection : rejections.stream().limit(MAX_EXPLAINED).toList()) {
            (rejection.fields().isEmpty() ? Stream.of("") : rejection.fields().stream())
                    .limit(MAX_EXPLAINED - found.size())
                    .flatMap(field -> explain(rejection, field).stream())
                    .forEach(explanation -> found.putIfAbsent(explanation.toString(), explanation));
        }
        return List.copyOf(found.values());
    }

    private Optional<Explanation> explain(Rejection rejection, String field) {
        return explain(source, rejection.object(), field);
    }

    /** Where a rendering's templates wrote a field of one of its objects. It costs a render. */
    public static Optional<Explanation> explain(@Nullable Rendering source, JsonValue object, String field) {
        try {
            return Optional.ofNullable(source)
                    .flatMap(rendering -> Stream.concat(rendering.manifests().stream(), rendering.hooks().stream())
                            .filter(manifest -> isIn(manifest, object))
                            .findFirst()
                            .flatMap(manifest -> rendering.explain(manifest, field)));
        } catch (ChartException | OperationFailure e) {
            // The second render's lookups may fail, and the first failure is the one to report.
            return Optional.empty();
        }
    }

    private static boolean isIn(Manifest manifest, JsonValue object) {
        return ManifestReader.documents(manifest.text()).stream()
                .anyMatch(document -> document.text("kind").equals(object.text("kind"))
                        && Stream.of("name", "generateName")
                                .allMatch(field ->
                                        document.text("metadata", field).equals(object.text("metadata", field)))
                        && List.of("", object.text("metadata", "namespace"))
                                .contains(document.text("metadata", "namespace")));
    }
}
