package dev.pintle.release.internal.apply;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.net.internal.work.Workers;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.Discovery;
import dev.pintle.release.internal.objects.Definitions;
import dev.pintle.release.internal.objects.KindOrder;
import dev.pintle.release.internal.objects.KubeObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a cluster to a manifest: kind after kind, and the objects of one kind at once. */
public final class Applier {
    /** Definitions are served within milliseconds, unless their names clash. */
    private static final Duration DEFINITION_TIMEOUT = Duration.ofSeconds(10);

    /**
     * What came of it.
     *
     * @param objects what was written, with the names that the server generated
     * @param failure empty if all went well
     */
    public record Result(List<KubeObject> objects, List<KubeObject> created, String failure) {
        public List<KubeObject> objectsOrThrow() {
            if (!failure.isEmpty()) {
                throw new OperationFailure(failure);
            }
            return objects;
        }
    }

    private record Outcome(
            KubeObject object, boolean isNew, @Nullable OperationFailure failure) {
        boolean failedToCreate() {
            return isNew && failure != null;
        }
    }

    private final ApiClient api;
    private final Discovery discovery;
    private final ObjectWriter writer;

    private final Consumer<KubeObject> onApplied;
    private final BiConsumer<Tree, String> onRejected;

    /** The listeners are called on any thread. The second gets an object's body and why it was not written. */
    public Applier(
            ApiClient api, Discovery discovery, Consumer<KubeObject> onApplied, BiConsumer<Tree, String> onRejected) {
        this.onRejected = onRejected;
        this.onApplied = onApplied;
        this.api = api;
        this.discovery = discovery;
        this.writer = new ObjectWriter(api);
    }

    /** Tries every object, whatever happens to the others. */
    public Result create(List<KubeObject> objects, Method method) {
        List<Outcome> outcomes = new ArrayList<>();
        KindOrder.runs(objects).forEach(run -> outcomes.addAll(write(run, object -> create(object, method))));
        return result(outcomes, messages(outcomes.stream(), "\n"));
    }

    /** Never creates one twice. One that had run to its end by the time it was seen comes back with its status. */
    public List<KubeObject> createHook(List<KubeObject> objects, Method method) {
        List<Outcome> outcomes = write(objects, object -> create(object, method, true));
        return result(outcomes, messages(outcomes.stream(), "\n")).objectsOrThrow();
    }

    /**
     * Server-side, what exists is changed; client-side it is left as it is.
     *
     * @param activity the first words of an object's failure
     */
    public void ensure(List<KubeObject> objects, Method method, Function<KubeObject, String> activity) {
        for (List<KubeObject> run : KindOrder.runs(objects)) {
            for (Outcome outcome : write(run, object -> create(object, method))) {
                OperationFailure failure = outcome.failure();
                if (failure != null
                        && !(failure instanceof ApiFailure refusal && refusal.status() == ApiFailure.CONFLICT)) {
                    throw failure.during(activity.apply(outcome.object()));
                }
            }
        }
    }

    /** Goes on after an object that cannot be changed, but stops after a kind of which one cannot be created. */
    public Result update(List<KubeObject> current, List<KubeObject> target, Method method) {
        Map<KubeObject.Key, KubeObject> originals = new HashMap<>();
        current.forEach(object -> originals.putIfAbsent(object.key(), object));
        List<Outcome> outcomes = new ArrayList<>();
        for (List<KubeObject> run : KindOrder.runs(target)) {
            List<Outcome> ofRun = write(run, object -> update(originals.get(object.key()), object, method));
            outcomes.addAll(ofRun);
            if (ofRun.stream().anyMatch(Outcome::failedToCreate)) {
                return result(
                        outcomes,
                        "failed to create resource: "
                                + messages(
                                        ofRun.stream()
                                                .filter(Outcome::failedToCreate)
                                                .limit(1),
                                        ""));
            }
        }
        return result(outcomes, messages(outcomes.stream(), " && "));
    }

    private List<Outcome> write(List<KubeObject> run, Function<KubeObject, Outcome> action) {
        // A manifest may hold one object twice, and then the later one has to win.
        boolean hasRepeats = run.stream().map(KubeObject::key).distinct().count() < run.size();
        List<Outcome> outcomes =
                new Workers(hasRepeats ? 1 : api.workers().limit()).map(run, action.andThen(this::told));
        Set<String> defined = Definitions.servedBy(outcomes.stream()
                .filter(outcome -> outcome.failure() == null)
                .map(Outcome::object)
                .toList());
        if (!defined.isEmpty()) {
            discovery.awaitKinds(defined, DEFINITION_TIMEOUT);
        }
        return outcomes;
    }

    private Outcome told(Outcome outcome) {
        OperationFailure failure = outcome.failure();
        if (failure == null) {
            onApplied.accept(outcome.object());
        } else if (!ApiFailure.meansUnreachable(failure)) {
            onRejected.accept(outcome.object().body(), failure.getMessage());
        }
        return outcome;
    }

    private Outcome create(KubeObject object, Method method) {
        return create(object, method, false);
    }

    private Outcome create(KubeObject object, Method method, boolean isHook) {
        try {
            ApiClient.Written written = writer.create(object, method, isHook);
            Tree body = object.body()
                    .with(
                            "metadata",
                            object.body()
                                    .at("metadata")
                                    .with("name", written.object().text("metadata", "name")));
            return new Outcome(
                    object.withBody(
                            isHook ? body.with("status", written.object().at("status")) : body),
                    written.isNew(),
                    null);
        } catch (OperationFailure e) {
            return new Outcome(object, true, e);
        }
    }

    private Outcome update(@Nullable KubeObject original, KubeObject target, Method method) {
        try {
            if (method instanceof Method.ServerSide serverSide && !serverSide.adoptsFields()) {
                // An apply needs no live object, and its answer says whether there was one.
                Outcome outcome = create(target, method);
                return outcome.failure() == null
                        ? outcome
                        : new Outcome(target, api.find(target.target()).isEmpty(), outcome.failure());
            }
            Optional<Tree> live = api.find(target.target());
            if (live.isEmpty()) {
                return create(target, method);
            }
            writer.update(original == null ? target.withBody(live.get()) : original, target, live.get(), method);
            return new Outcome(target, false, null);
        } catch (OperationFailure e) {
            return new Outcome(target, false, e);
        }
    }

    private static String messages(Stream<Outcome> outcomes, String separator) {
        return outcomes.map(Outcome::failure)
                .filter(Objects::nonNull)
                .map(OperationFailure::getMessage)
                .collect(Collectors.joining(separator));
    }

    private static Result result(List<Outcome> outcomes, String failure) {
        List<Outcome> done =
                outcomes.stream().filter(outcome -> outcome.failure() == null).toList();
        return new Result(
                done.stream().map(Outcome::object).toList(),
                done.stream().filter(Outcome::isNew).map(Outcome::object).toList(),
                failure);
    }
}
