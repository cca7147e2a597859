package dev.pintle.release;

import dev.pintle.release.internal.storage.StoredRevision;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Chooses releases by their records' labels, and fetches and decodes only those that it has to. */
record Lister(ReleaseContext context, ListQuery query) {
    private static final Comparator<StoredRevision> BY_NAME = Comparator.comparing(StoredRevision::release)
            .thenComparing(StoredRevision::namespace)
            .thenComparingInt(StoredRevision::revision);

    ListQuery.Result list() {
        List<StoredRevision> matches =
                candidates().stream().filter(this::matches).sorted(BY_NAME).toList();
        if (!query.sortsByDate) {
            return page(matches, page -> readable(page));
        }
        Comparator<Release> byDate = Comparator.comparing(
                release -> release.lastDeployed().map(OffsetDateTime::toInstant).orElse(Instant.MIN));
        return page(readable(matches).stream().sorted(byDate).toList(), page -> page);
    }

    private <T> ListQuery.Result page(List<T> ascending, Function<List<T>, List<Release>> read) {
        List<T> all = new ArrayList<>(ascending);
        if (query.reverses) {
            Collections.reverse(all);
        }
        int from = Math.min(query.offset, all.size());
        int to = query.limit == 0 ? all.size() : from + Math.min(query.limit, all.size() - from);
        return new ListQuery.Result(List.copyOf(read.apply(all.subList(from, to))), all.size() - to);
    }

    private boolean showsEveryRevision() {
        return query.statuses.equals(Set.of(Status.SUPERSEDED));
    }

    /** The earlier revisions are dropped as the pages come in. */
    private Collection<StoredRevision> candidates() {
        Map<List<String>, StoredRevision> kept = new HashMap<>();
        context.storage().scan(query.spansNamespaces ? "" : context.namespace(), "", false, stored -> {
            if (stored.revision() > 0 && query.names.test(stored.release())) {
                kept.merge(
                        List.of(stored.namespace(), showsEveryRevision() ? stored.key() : stored.release()),
                        stored,
                        (one, other) -> one.revision() > other.revision() ? one : other);
            }
        });
        return kept.values();
    }

    private boolean matches(StoredRevision stored) {
        return (query.statuses.isEmpty() || query.statuses.contains(Status.of(stored.status())))
                && query.selector.matches(stored.labels());
    }

    private List<Release> readable(List<StoredRevision> heads) {
        Map<String, StoredRevision> whole = new HashMap<>();
        context.storage().withPayloads(heads).forEach(stored -> whole.put(stored.address(), stored));
        return heads.stream()
                .flatMap(head -> Optional.ofNullable(whole.remove(head.address()))
                        .filter(stored -> stored.labels().equals(head.labels()))
                        .flatMap(context.records()::readable)
                        .or(() -> substitute(head))
                        .stream())
                .toList();
    }

    /** For a record that is damaged, or has changed since it was chosen: what its release's history now ends in. */
    private Optional<Release> substitute(StoredRevision head) {
        if (showsEveryRevision()) {
            return Optional.empty();
        }
        Records records = context.records().in(head.namespace());
        return records.lastReadable(records.history(head.release()))
                .filter(release -> matches(new StoredRevision(head.namespace(), "", release.storageLabels(), "")));
    }
}
