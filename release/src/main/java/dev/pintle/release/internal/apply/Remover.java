package dev.pintle.release.internal.apply;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.objects.KindOrder;
import dev.pintle.release.internal.objects.KubeObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Deletes objects: kind after kind, and the objects of one kind at once. One that is gone already is no failure. */
public record Remover(ApiClient api, Consumer<KubeObject> onDeleted) {
    public static final String POLICY = "helm.sh/resource-policy";
    public static final String KEEP = "keep";
    public static final String BACKGROUND = "Background";

    /**
     * What came of it.
     *
     * @param spared what is there, but did not meet the condition
     */
    public record Result(List<KubeObject> deleted, List<KubeObject> spared, List<String> failures) {
        public Result orThrow() {
            if (!failures.isEmpty()) {
                throw new OperationFailure(String.join("; ", failures));
            }
            return this;
        }
    }

    private enum Fate {
        DELETED,
        SPARED,
        ABSENT
    }

    private record Outcome(KubeObject object, Fate fate, String failure) {}

    public Result delete(List<KubeObject> objects) {
        return each(objects, object -> delete(object, Tree.EMPTY.with("propagationPolicy", BACKGROUND)));
    }

    /** Deletes those whose live state meets the condition, and never a successor of the object that it judged. */
    public Result deleteIf(List<KubeObject> objects, Predicate<Tree> condition, String propagation) {
        return each(
                objects,
                object -> api.find(object.target())
                        .map(live -> condition.test(live) ? delete(object, optionsFor(live, propagation)) : Fate.SPARED)
                        .orElse(Fate.ABSENT));
    }

    private static Tree optionsFor(Tree live, String propagation) {
        String uid = live.text("metadata", "uid");
        Tree options = Tree.EMPTY.with("propagationPolicy", propagation);
        return uid.isEmpty() ? options : options.with("preconditions", Map.of("uid", uid));
    }

    private Fate delete(KubeObject object, Tree options) {
        try {
            api.send("DELETE", object.target(), options);
            onDeleted.accept(object);
            return Fate.DELETED;
        } catch (ApiFailure e) {
            // A conflict means that the object which was judged has gone, and another has its name.
            if (e.status() == ApiFailure.NOT_FOUND
                    || (e.status() == ApiFailure.CONFLICT && e.getMessage().contains("UID"))) {
                return Fate.ABSENT;
            }
            throw e;
        }
    }

    /** An object whose name the server generated cannot be found from the manifest. */
    private Result each(List<KubeObject> objects, Function<KubeObject, Fate> action) {
        List<Outcome> outcomes = new ArrayList<>();
        for (List<KubeObject> run : KindOrder.runs(
                objects.stream().filter(object -> !object.name().isEmpty()).toList())) {
            outcomes.addAll(api.workers().map(run, object -> attempt(object, action)));
        }
        return new Result(
                withFate(outcomes, Fate.DELETED),
                withFate(outcomes, Fate.SPARED),
                outcomes.stream()
                        .map(Outcome::failure)
                        .filter(failure -> !failure.isEmpty())
                        .toList());
    }

    private static Outcome attempt(KubeObject object, Function<KubeObject, Fate> action) {
        try {
            return new Outcome(object, action.apply(object), "");
        } catch (OperationFailure e) {
            return new Outcome(object, Fate.ABSENT, "cannot delete " + object + ": " + e.getMessage());
        }
    }

    private static List<KubeObject> withFate(List<Outcome> outcomes, Fate fate) {
        return outcomes.stream()
                .filter(outcome -> outcome.fate() == fate)
                .map(Outcome::object)
                .toList();
    }
}
