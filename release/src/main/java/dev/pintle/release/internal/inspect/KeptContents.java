package dev.pintle.release.internal.inspect;

import dev.pintle.release.internal.api.ApiClient;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.RequestPath;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.objects.CrdTypes;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.ResourcePolicy;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Looks into a namespace or a definition for objects with {@code resource-policy: keep}, which would go with it. */
public final class KeptContents {
    /** The kinds that such a policy is put on. To look for all would take a request for each kind of the cluster. */
    private static final List<ResourceType> IN_NAMESPACE =
            List.of(ResourceType.CLAIM, ResourceType.SECRET, ResourceType.CONFIG_MAP);

    private KeptContents() {}

    /** False for any other live object, and for what the user may not list. */
    public static boolean existIn(KubeObject container, ApiClient api) {
        List<RequestPath> collections = container.type().isNamespace()
                ? IN_NAMESPACE.stream()
                        .map(type -> type.collection(container.name()))
                        .toList()
                : CrdTypes.typesIn(List.of(container.body())).stream()
                        .limit(1)
                        .map(type -> type.collection(""))
                        .toList();
        return collections.stream().anyMatch(collection -> hasKept(collection, api));
    }

    private static boolean hasKept(RequestPath collection, ApiClient api) {
        AtomicBoolean found = new AtomicBoolean();
        try {
            api.list(collection, object -> found.compareAndSet(false, ResourcePolicy.saysKeep(object)));
        } catch (ApiFailure e) {
            if (e.status() != ApiFailure.FORBIDDEN && e.status() != ApiFailure.NOT_FOUND) {
                throw e.during("cannot look for objects to keep in " + collection);
            }
        }
        return found.get();
    }
}
