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
 * <p>Helm never looks for them, so a right that is missing for that is no reason to fail.
 */
final class Orphans {
    private final Session session;
    private final Ownership ownership;
    private final Map<Stored, List<KubeObject>> byRecord = new LinkedHashMap<>();
    private final Set<Stored> unsearched = new HashSet<>();

    private Orphans(Session session, Ownership ownership) {
        this.session = session;
        this.ownership = ownership;
    }
    /**
     * Looks for them, and changes nothing.
     *
     * @param known the objects that the operation deals with anyway
     */
    static Orphans find(Session session, String name, List<Stored> records, List<KubeObject> known) {
        Orphans orphans = new Orphans(session, new Ownership(name, session.namespace()));
        records.forEach(record ->
                session.records().readable(record).ifPresent(release -> orphans.search(record, release, known)));
        return orphans;
    }

    /** Whether the record has to stay, as all that knows of some objects. */
    boolean mayBeNamedBy(Stored record) {
        return unsearched.contains(record)
                || !byRecord.getOrDefault(record, List.of()).isEmpty();
    }

    private void search(Stored record, Release release, List<KubeObject> known) {
        try {
            List<KubeObject> suspects =
                    KubeObject.without(session.manifests().readStored(release.manifest(), gone -> {}), known);
            byRecord.put(
                    record,
                    session
                            .api()
                            .workers()
                            .map(suspects, object -> Optional.of(object).filter(this::isOrphan))
                            .stream()
                            .flatMap(Optional::stream)
                            .toList());
        } catch (OperationFailure e) {
            if (ApiFailure.meansUnreachable(e)) {
                throw e;
            }
            unsearched.add(record);
            session.warn("cannot look for what revision " + release.revision() + " has left: " + e.getMessage());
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

    /** Each is judged again as it is deleted. Returns those that were. */
    List<KubeObject> remove(String propagation) {
        Set<KubeObject.Key> seen = new HashSet<>();
        List<KubeObject> objects = byRecord.values().stream()
                .flatMap(List::stream)
                .filter(object -> seen.add(object.key()))
                .toList();
        Remover.Result result = session.remover().deleteIf(objects, this::mayGo, propagation);
        result.failures().forEach(failure -> session.warn("an object of a failed revision stays: " + failure));
        byRecord.replaceAll((record, named) ->
                result.failures().isEmpty() ? List.of() : KubeObject.without(named, result.deleted()));
        return result.deleted();
    }
}
