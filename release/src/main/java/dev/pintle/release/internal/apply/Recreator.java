package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.patch.EarlierManifests;
import dev.pintle.release.internal.wait.Waiter;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.List;

/** Deletes an object and creates it again. A StatefulSet's claims always stay, and so do its pods if it still selects them. */
public final class Recreator {
    private static final String[] REPLICAS = {"spec", "replicas"};

    private final ApiClient api;
    private final ObjectWriter writer;
    private final Duration timeout;

    /** The timeout is for the old object to go. */
    Recreator(ApiClient api, ObjectWriter writer, Duration timeout) {
        this.api = api;
        this.writer = writer;
        this.timeout = timeout;
    }

    public static boolean keepsPods(ObjectChange change) {
        return change.target().type().isStatefulSet()
                && selectorOf(change.target().body()).equals(selectorOf(change.live()));
    }

    /** The server leaves out the half of a selector that is empty. */
    private static List<?> selectorOf(JsonValue workload) {
        JsonValue selector = workload.at("spec", "selector");
        return List.of(selector.fields("matchLabels"), selector.items("matchExpressions"));
    }

    void recreate(ObjectChange change, WriteMethod method) {
        KubeObject old = change.target().withBody(change.live());
        JsonValue replicas = api.get(old.target()).at(REPLICAS);
        StatefulSetClaims.detachFrom(old, api);
        new Remover(api, deleted -> {})
                .delete(List.of(old), keepsPods(change) ? "Orphan" : Remover.BACKGROUND)
                .orThrow();
        try {
            awaitGone(old);
            create(change, replicas, method);
        } catch (OperationFailure e) {
            throw e.during(old + " was deleted, and the next upgrade or rollback creates it");
        }
    }

    private void awaitGone(KubeObject old) {
        String uid = old.body().text("metadata", "uid");
        if (!Deadline.after(timeout)
                .poll(
                        Duration.ofSeconds(1),
                        () -> api.find(old.target())
                                .filter(live -> live.text("metadata", "uid").equals(uid))
                                .isEmpty())) {
            throw new OperationFailure(FailureKind.TIMEOUT, "it has not gone yet: " + Waiter.TIMED_OUT);
        }
    }

    /** A workload whose manifest leaves the replicas to somebody else would otherwise start again with one. */
    private void create(ObjectChange change, JsonValue replicas, WriteMethod method) {
        KubeObject target = change.target();
        if (!replicas.isPresent() || target.body().at(REPLICAS).isPresent()) {
            writer.create(target, method, false);
            return;
        }
        JsonValue created = writer.create(target.withBody(target.body().withAt(replicas, REPLICAS)), method, false)
                .object();
        if (method instanceof WriteMethod.ServerSide) {
            // This gives the field up again, so that the next apply does not reset it.
            writer.update(new ObjectChange(target, created, EarlierManifests.NONE, true), created, method);
        }
    }
}
