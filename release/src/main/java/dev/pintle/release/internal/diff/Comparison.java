package dev.pintle.release.internal.diff;

import dev.pintle.chart.Rendering;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Revision;
import java.util.ArrayList;
import java.util.List;

/** Which documents a diff compares, and in what form. */
public record Comparison(
        boolean includesHooks,
        boolean includesTests,
        boolean includesCrds,
        boolean showsSecrets,
        boolean normalises,
        boolean stripsCarriageReturns) {
    public List<Document> documents(Revision revision) {
        List<Document> documents = new ArrayList<>(Document.allIn(revision.manifest()));
        documents.addAll(documentsOfHooks(revision.hooks()));
        return documents;
    }

    public List<Document> documents(Rendering rendering) {
        List<Document> documents = new ArrayList<>(Document.allIn(rendering.manifests()));
        documents.addAll(
                documentsOfHooks(rendering.hooks().stream().map(HookRecord::of).toList()));
        documents.addAll(Document.allIn(includesCrds ? rendering.crds() : List.of()));
        return documents;
    }

    public List<Document> documentsOfHooks(List<HookRecord> hooks) {
        return hooks.stream()
                .filter(hook -> includesHooks && (includesTests || !hook.isOnlyTest()))
                .flatMap(hook -> Document.allIn(hook.source(), hook.manifest()).stream())
                .toList();
    }

    /** The pairs that differ, in the form that is asked for. */
    public List<ObjectPair> shown(List<ObjectPair> pairs) {
        return pairs.stream()
                .filter(ObjectPair::differs)
                .map(pair -> normalises ? pair.normalised() : pair)
                .map(pair -> stripsCarriageReturns ? pair.withoutCarriageReturns() : pair)
                .map(pair -> showsSecrets ? pair : SecretMask.over(pair))
                .filter(ObjectPair::differs)
                .toList();
    }
}
