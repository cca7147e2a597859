package dev.pintle.release.internal.objects;

import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** A failure that knows which objects are at fault. */
public final class ObjectFailure extends OperationFailure {
    /** An interrupt that has ended a wait, with the objects that were still awaited. */
    public static final class Interrupted extends CancellationException {
        private final transient List<JsonValue> objects;

        public Interrupted(List<KubeObject> awaited) {
            super(Interruption.MESSAGE);
            this.objects = awaited.stream().map(KubeObject::body).toList();
        }
    }

    private final transient List<JsonValue> objects;

    public ObjectFailure(FailureKind kind, String message, List<KubeObject> objects) {
        super(kind, message);
        this.objects = objects.stream().map(KubeObject::body).toList();
    }

    /** The same failure, as that of one object. */
    public ObjectFailure(KubeObject object, OperationFailure failure) {
        this(FailureKind.OTHER, object.body(), failure);
    }

    ObjectFailure(FailureKind kind, JsonValue object, OperationFailure failure) {
        super(kind, failure.getMessage(), failure);
        this.objects = List.of(object);
    }

    /** The objects that the failure, or any behind it, is about. One may come more than once. */
    public static Stream<JsonValue> objectsBehind(Throwable failure) {
        return withAllReasons(failure)
                .flatMap(each -> each instanceof ObjectFailure known
                        ? known.objects.stream()
                        : each instanceof Interrupted wait ? wait.objects.stream() : Stream.empty());
    }
}
