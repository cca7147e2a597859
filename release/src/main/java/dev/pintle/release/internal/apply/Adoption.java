package dev.pintle.release.internal.apply;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import java.util.List;
import java.util.Optional;

/** Finds the objects that are new to a release but exist already. */
public record Adoption(ApiClient api, Ownership ownership, boolean takesOwnership) {
    /** Fails for the first that is somebody else's, unless ownership is to be taken. */
    public List<KubeObject> existingAmong(List<KubeObject> objects) {
        return api.workers().map(objects, this::ifExisting).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    public List<KubeObject> foreignAmong(List<KubeObject> objects) {
        return api
                .workers()
                .map(
                        objects,
                        object -> live(object)
                                .filter(live -> !ownership.objections(live).isEmpty())
                                .map(live -> object))
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Tree> live(KubeObject object) {
        try {
            return object.name().isEmpty()
                            && !object.body().text("metadata", "generateName").isEmpty()
                    ? Optional.empty()
                    : api.find(object.target());
        } catch (OperationFailure e) {
            throw e.during("could not get information about the resource " + object);
        }
    }

    private Optional<KubeObject> ifExisting(KubeObject object) {
        Optional<Tree> live = live(object);
        List<String> objections = live.isEmpty() || takesOwnership ? List.of() : ownership.objections(live.get());
        if (!objections.isEmpty()) {
            throw new OperationFailure(
                    object + " exists and cannot be imported into the current release: invalid ownership metadata; "
                            + String.join("; ", objections));
        }
        return live.map(found -> object);
    }
}
