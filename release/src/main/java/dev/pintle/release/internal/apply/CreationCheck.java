package dev.pintle.release.internal.apply;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds out whether a request to create an object took effect, when its answer does not say. */
final class CreationCheck implements Supplier<Optional<ApiClient.Written>> {
    private final ApiClient api;
    private final KubeObject object;
    private final Set<String> earlier = new HashSet<>();
    private String version = "";
    private boolean wasAsked;
    private @Nullable ApiFailure blindness;

    private CreationCheck(ApiClient api, KubeObject object) {
        this.api = api;
        this.object = object;
    }

    /**
     * To be called before the request.
     *
     * @param mayHaveNamesake false if the object is known not to exist
     */
    static CreationCheck of(ApiClient api, KubeObject object, boolean mayHaveNamesake) {
        CreationCheck check = new CreationCheck(api, object);
        try {
            if (mayHaveNamesake) {
                check.candidates().forEach(live -> check.earlier.add(live.text("metadata", "uid")));
            }
        } catch (ApiFailure e) {
            check.blindness = e;
        }
        return check;
    }

    /** Such a Job may have run and been removed by the time anybody looks. */
    static boolean mayVanish(KubeObject object) {
        return object.type().isJob()
                && object.body().at("spec", "ttlSecondsAfterFinished").isPresent();
    }

    /** Whether a request has got no clear answer. */
    boolean wasAsked() {
        return wasAsked;
    }

    /** The object, if the request has created it. If not, the request may be made again. */
    @Override
    public Optional<ApiClient.Written> get() {
        wasAsked = true;
        if (blindness != null) {
            throw blindness.during("the request to create " + object
                    + " got no clear answer, and is not repeated, since its effect cannot be seen");
        }
        String before = version;
        List<JsonValue> seen = new ArrayList<>(candidates());
        version = before;
        if (seen.stream().noneMatch(this::isNew) && !before.isEmpty() && mayVanish(object)) {
            api.watch(
                    namesakes().with("resourceVersion", before).with("timeoutSeconds", 1),
                    event -> seen.add(event.at("object")));
        }
        return seen.stream()
                .filter(this::isNew)
                .reduce((first, last) -> last)
                .map(live -> new ApiClient.Written(live, true));
    }

    private List<JsonValue> candidates() {
        if (!mayVanish(object)) {
            return api.find(object.target()).stream().toList();
        }
        List<JsonValue> found = new ArrayList<>();
        version = api.list(namesakes(), found::add).text("metadata", "resourceVersion");
        return found;
    }

    private RequestPath namesakes() {
        return object.collection().with("fieldSelector", "metadata.name=" + object.name());
    }

    private boolean isNew(JsonValue live) {
        return live.text("metadata", "name").equals(object.name()) && !earlier.contains(live.text("metadata", "uid"));
    }
}
