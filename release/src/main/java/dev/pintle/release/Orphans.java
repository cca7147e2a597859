package dev.pintle.release;

import dev.pintle.net.internal.json.Tree;
import dev.pintle.net.internal.report.OperationFailure;
import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.apply.Remover;
import dev.pintle.release.internal.objects.KubeObject;
import dev.pintle.release.internal.objects.Ownership;
import dev.pintle.release.internal.storage.Stored;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Objects that are still the release's, though only a revision that failed, or that a failure cut off, names them.
 *
 * @param byRecord a record has to stay for as long as its objects do
 */
record Orphans(Session session, Ownership ownership, Map<Stored, List<KubeObject>> byRecord) {
    /**
     * Looks for them, and changes nothing.
     *
     * @param known the objects that the operation deals with anyway
     */
    static Orphans find(Session session, String name, List<Stored> records, List<KubeObject> known) {
        Orphans orphans = new Orphans(session, new Ownership(name, session.namespace()), new LinkedHashMap<>());
        for (Stored record : records) {
            List<KubeObject> live = session.records()
                    .readable(record)
                    .map(release -> orphans.liveIn(release, known))
                    .orElse(List.of());
            if (!live.isEmpty()) {
                orphans.byRecord.put(record, live);
            }
        }
        return orphans;
    }

    private List<KubeObject> liveIn(Release release, List<KubeObject> known) {
        try {
            List<KubeObject> suspects =
                    KubeObject.without(session.manifests().readStored(release.manifest(), gone -> {}), known);
            return session
                    .api()
                    .workers()
                    .map(suspects, object -> Optional.of(object).filter(this::isOrphan))
                    .stream()
                    .flatMap(Optional::stream)
                    .toList();
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            session.warn("cannot look for what revision " + release.revision() + " has left: " + e.getMessage());
            return List.of();
        }
    }

    private boolean isOrphan(KubeObject object) {
        return !object.name().isEmpty()
                && session.api().find(object.target()).filter(this::mayGo).isPresent();
    }

    private boolean mayGo(Tree live) {
        return ownership.objections(live).isEmpty()
                && !live.text("metadata", "annotations", Remover.POLICY).strip().equalsIgnoreCase(Remover.KEEP);
    }

    /** Each is judged again as it is deleted. */
    Remover.Result remove(String propagation) {
        Set<KubeObject.Key> seen = new HashSet<>();
        List<KubeObject> objects = byRecord.values().stream()
                .flatMap(List::stream)
                .filter(object -> seen.add(object.key()))
                .toList();
        return session.remover().deleteIf(objects, this::mayGo, propagation);
    }
}
