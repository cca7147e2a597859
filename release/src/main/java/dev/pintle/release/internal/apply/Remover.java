package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.objects.KindOrder;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Deletes objects: kind after kind, and the objects of one kind at once. One that is gone already is no failure. */
public record Remover(ApiClient api, Consumer<KubeObject> onDeleted) {
    public static final String BACKGROUND = "Background";

    /** What came of it, with a failure for each object that could not be deleted. */
    public record Result(List<KubeObject> deleted, Map<KubeObject.Key, OperationFailure> failures) {
        public Result orThrow() {
            if (!failures.isEmpty()) {
                throw OperationFailure.joining("", failures.values());
            }
            return this;
        }
    }

    private record Outcome(
            KubeObject object, boolean isDeleted, @Nullable OperationFailure failure) {}

    /**
     * Give it the live objects that were judged: with the UID in its body, no successor of an object is deleted in its
     * place.
     */
    public Result delete(List<KubeObject> objects, String propagation) {
        List<KubeObject> deleted = new ArrayList<>();
        Map<KubeObject.Key, OperationFailure> failures = new LinkedHashMap<>();
        for (List<KubeObject> run : KindOrder.runs(objects)) {
            for (Outcome outcome : api.workers().map(run, object -> delete(object, propagation))) {
                if (outcome.isDeleted()) {
                    deleted.add(outcome.object());
                } else if (outcome.failure() != null) {
                    failures.put(outcome.object().key(), outcome.failure());
                }
            }
        }
        return new Result(deleted, failures);
    }

    private Outcome delete(KubeObject object, String propagation) {
        String uid = object.body().text("metadata", "uid");
        JsonValue options = JsonValue.EMPTY.with("propagationPolicy", propagation);
        try {
            api.send("DELETE", object.target(), uid.isEmpty() ? options : options.withAt(uid, "preconditions", "uid"));
            onDeleted.accept(object);
            return new Outcome(object, true, null);
        } catch (OperationFailure e) {
            return new Outcome(
                    object,
                    false,
                    meansGone(e) ? null : new ObjectFailure(object, e.during("cannot delete " + object)));
        }
    }

    /** A conflict over the UID means that the object has gone, and another has its name. */
    private static boolean meansGone(OperationFailure failure) {
        return failure instanceof ApiFailure refusal
                && (refusal.status() == ApiFailure.NOT_FOUND
                        || (refusal.status() == ApiFailure.CONFLICT
                                && refusal.getMessage().contains("UID")));
    }
}
