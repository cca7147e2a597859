package dev.pintle.release;

import dev.pintle.release.internal.storage.Stored;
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
record Lister(Session session, ListQuery query) {
    private static final Comparator<Stored> BY_NAME = Comparator.comparing(Stored::release)
            .thenComparing(Stored::namespace)
            .thenComparingInt(Stored::revision);

    ListQuery.Result list() {
        List<Stored> matches =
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
    private Collection<Stored> candidates() {
        Map<List<String>, Stored> kept = new HashMap<>();
        session.storage().scan(query.spansNamespaces ? "" : session.namespace(), "", false, stored -> {
            if (stored.revision() > 0 && query.names.test(stored.release())) {
                kept.merge(
                        List.of(stored.namespace(), showsEveryRevision() ? stored.key() : stored.release()),
                        stored,
                        (one, other) -> one.revision() > other.revision() ? one : other);
            }
        });
        return kept.values();
    }

    private boolean matches(Stored stored) {
        return (query.statuses.isEmpty() || query.statuses.contains(Status.of(stored.status())))
                && query.selector.matches(stored.labels());
    }

    private List<Release> readable(List<Stored> heads) {
        Map<String, Stored> whole = new HashMap<>();
        session.storage().withPayloads(heads).forEach(stored -> whole.put(stored.address(), stored));
        return heads.stream()
                .flatMap(head -> Optional.ofNullable(whole.remove(head.address()))
                        .filter(stored -> stored.labels().equals(head.labels()))
                        .flatMap(session.records()::readable)
                        .or(() -> substitute(head))
                        .stream())
                .toList();
    }

    /** For a record that is damaged, or has changed since it was chosen: what its release's history now ends in. */
    private Optional<Release> substitute(Stored head) {
        if (showsEveryRevision()) {
            return Optional.empty();
        }
        Records records = session.records().in(head.namespace());
        return records.lastReadable(records.history(head.release()))
                .filter(release -> matches(new Stored(head.namespace(), "", release.storageLabels(), "")));
    }
}
