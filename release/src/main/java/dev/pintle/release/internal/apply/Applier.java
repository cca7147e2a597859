package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.api.QuotedValues;
import dev.pintle.release.internal.objects.CrdTypes;
import dev.pintle.release.internal.objects.KindOrder;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ObjectFailure;
import dev.pintle.release.internal.objects.RejectedObjects;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Brings a cluster to a manifest: kind after kind, and the objects of one kind at once. */
public final class Applier {
    /** Definitions are served within milliseconds, unless their names clash. */
    private static final Duration DEFINITION_TIMEOUT = Duration.ofSeconds(10);

    /** What a write did to an object, or was to do. */
    public enum Effect {
        CREATED,
        CHANGED,
        UNCHANGED,
        /** It does not count as new, or cleaning up after a failure would delete it. */
        RECREATED
    }

    /**
     * The end of one object's write.
     *
     * @param object with the name that the server generated
     */
    public record Outcome(
            KubeObject object, Effect effect, @Nullable OperationFailure failure) {
        boolean failedToCreate() {
            return effect == Effect.CREATED && failure != null;
        }
    }

    private final ApiClient api;
    private final Discovery discovery;
    private final ObjectWriter writer;
    private final Consumer<Outcome> listener;

    /** The listener is called on any thread. */
    public Applier(ApiClient api, Discovery discovery, Consumer<Outcome> listener) {
        this.listener = listener;
        this.api = api;
        this.discovery = discovery;
        this.writer = new ObjectWriter(api);
    }

    /** Tries every object, whatever happens to the others. Returns them with the names that the server generated. */
    public List<KubeObject> create(List<KubeObject> objects, WriteMethod method) {
        List<Outcome> outcomes = new ArrayList<>();
        KindOrder.runs(objects)
                .forEach(run -> outcomes.addAll(
                        write(run, object -> object, object -> create(ObjectChange.creating(object), method, false))));
        return objectsOrThrow(outcomes, "\n");
    }

    /**
     * Changes the objects that existed, and creates the others, but never one twice. One that had run to its end by the
     * time it was seen comes back with its status.
     */
    public List<KubeObject> applyHook(List<ObjectChange> changes, WriteMethod method) {
        return objectsOrThrow(
                write(
                        changes,
                        ObjectChange::target,
                        change -> change.existed() ? update(change, method) : create(change, method, true)),
                "\n");
    }

    /**
     * Server-side, what exists is changed; client-side it is left as it is.
     *
     * @param activity the first words of an object's failure
     */
    public void ensure(List<ObjectChange> changes, WriteMethod method, Function<KubeObject, String> activity) {
        for (List<ObjectChange> run : KindOrder.runs(changes, ObjectChange::target)) {
            for (Outcome outcome : write(run, ObjectChange::target, change -> create(change, method, false))) {
                OperationFailure failure = outcome.failure();
                if (failure != null
                        && !(failure instanceof ApiFailure refusal && refusal.status() == ApiFailure.CONFLICT)) {
                    throw new ObjectFailure(outcome.object(), failure.during(activity.apply(outcome.object())));
                }
            }
        }
    }

    /**
     * Goes on after an object that cannot be changed, but stops after a kind of which one cannot be created.
     *
     * @param timeout how long an object that is recreated may take to go
     */
    public List<KubeObject> update(List<ObjectChange> changes, WriteMethod method, Duration timeout) {
        List<Outcome> outcomes = new ArrayList<>();
        for (List<ObjectChange> run : KindOrder.runs(changes, ObjectChange::target)) {
            List<Outcome> ofRun = write(run, ObjectChange::target, change -> switch (change.handling()) {
                case WRITE -> update(change, method);
                case SKIP -> new Outcome(change.target(), Effect.UNCHANGED, null);
                case RECREATE -> recreate(change, method, timeout);
            });
            outcomes.addAll(ofRun);
            for (Outcome outcome : ofRun) {
                if (outcome.failedToCreate()) {
                    throw rejected(List.of(outcome), "").during("failed to create resource");
                }
            }
        }
        return objectsOrThrow(outcomes, " && ");
    }

    private <T> List<Outcome> write(List<T> run, Function<T, KubeObject> objectOf, Function<T, Outcome> action) {
        // A manifest may hold one object twice, and then the later one has to win.
        boolean hasRepeats =
                run.stream().map(objectOf).map(KubeObject::key).distinct().count() < run.size();
        List<Outcome> outcomes = new Workers(hasRepeats ? 1 : api.workers().limit()).map(run, each -> {
            Outcome outcome = action.apply(each);
            listener.accept(outcome);
            return outcome;
        });
        Set<String> defined = CrdTypes.servedBy(outcomes.stream()
                .filter(outcome -> outcome.failure() == null)
                .map(Outcome::object)
                .toList());
        if (!defined.isEmpty()) {
            discovery.awaitKinds(defined, DEFINITION_TIMEOUT);
        }
        return outcomes;
    }

    private Outcome create(ObjectChange change, WriteMethod method, boolean isHook) {
        KubeObject object = change.target();
        try {
            ApiClient.Written written = writer.create(object, method, isHook);
            JsonValue body = object.body().withAt(written.object().text("metadata", "name"), "metadata", "name");
            return new Outcome(
                    object.withBody(
                            isHook ? body.with("status", written.object().at("status")) : body),
                    written.isNew() ? Effect.CREATED : effectOf(change.live(), written.object()),
                    null);
        } catch (OperationFailure e) {
            return new Outcome(object, Effect.CREATED, e);
        }
    }

    private Outcome update(ObjectChange change, WriteMethod method) {
        KubeObject target = change.target();
        try {
            if (ObjectWriter.isPlainApply(change, method)) {
                // The answer to an apply says whether there was an object.
                Outcome outcome = create(change, method, false);
                return outcome.failure() == null
                        ? outcome
                        : new Outcome(
                                target,
                                api.find(target.target()).isEmpty() ? Effect.CREATED : Effect.CHANGED,
                                outcome.failure());
            }
            Optional<JsonValue> live = api.find(target.target());
            if (live.isEmpty()) {
                return create(change, method, false);
            }
            return new Outcome(target, effectOf(live.get(), writer.update(change, live.get(), method)), null);
        } catch (OperationFailure e) {
            return new Outcome(target, Effect.CHANGED, e);
        }
    }

    private static Effect effectOf(JsonValue before, JsonValue after) {
        return before.equals(after) ? Effect.UNCHANGED : Effect.CHANGED;
    }

    private Outcome recreate(ObjectChange change, WriteMethod method, Duration timeout) {
        try {
            new Recreator(api, writer, timeout).recreate(change, method);
            return new Outcome(change.target(), Effect.RECREATED, null);
        } catch (OperationFailure e) {
            return new Outcome(change.target(), Effect.RECREATED, e);
        }
    }

    private static List<KubeObject> objectsOrThrow(List<Outcome> outcomes, String separator) {
        if (outcomes.stream().anyMatch(outcome -> outcome.failure() != null)) {
            throw rejected(outcomes, separator);
        }
        return outcomes.stream().map(Outcome::object).toList();
    }

    private static RejectedObjects rejected(List<Outcome> outcomes, String separator) {
        StringJoiner message = new StringJoiner(separator);
        List<RejectedObjects.Rejection> rejections = new ArrayList<>();
        List<OperationFailure> unanswered = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            OperationFailure failure = outcome.failure();
            if (failure != null) {
                message.add(QuotedValues.cutFrom(failure, outcome.object().type()));
                if (ApiFailure.meansUnreachable(failure)) {
                    unanswered.add(new ObjectFailure(outcome.object(), failure));
                } else {
                    List<String> fields =
                            ApiFailure.behind(failure).map(ApiFailure::fields).orElse(List.of());
                    rejections.add(
                            new RejectedObjects.Rejection(outcome.object().body(), fields, failure));
                }
            }
        }
        return new RejectedObjects(message.toString(), rejections, unanswered);
    }
}
