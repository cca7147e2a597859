package dev.pintle.release.internal.history;

import dev.pintle.release.internal.storage.LabelSelector;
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
import java.util.function.Predicate;

/** Chooses releases by their records' labels, and fetches and decodes only those that it has to. */
public record ReleaseLister(Records records, Query query) {
    /**
     * Which releases to list.
     *
     * @param statuses empty for any
     * @param limit zero for none
     */
    public record Query(
            boolean spansNamespaces,
            Set<RevisionStatus> statuses,
            Predicate<String> names,
            LabelSelector selector,
            boolean sortsByDate,
            boolean reverses,
            int offset,
            int limit) {}

    /** The listed revisions, and how many more there are after them. */
    public record Page(List<Revision> revisions, int remaining) {}

    /** The records that match, by name. None is decoded, so the damaged ones are among them. */
    public List<StoredRevision> heads() {
        return candidates().stream()
                .filter(this::matches)
                .sorted(ReleaseLister::byName)
                .toList();
    }

    public Page list() {
        List<StoredRevision> matches = heads();
        if (!query.sortsByDate) {
            return page(matches, page -> readable(page));
        }
        Comparator<Revision> byDate = Comparator.comparing(release ->
                release.time("last_deployed").map(OffsetDateTime::toInstant).orElse(Instant.MIN));
        return page(readable(matches).stream().sorted(byDate).toList(), page -> page);
    }

    /** Written out, since the JVM's cache cannot hold the lambdas of {@link Comparator}'s own factories. */
    private static int byName(StoredRevision one, StoredRevision other) {
        int order = one.release().compareTo(other.release());
        order = order != 0 ? order : one.namespace().compareTo(other.namespace());
        return order != 0 ? order : Integer.compare(one.revision(), other.revision());
    }

    private <T> Page page(List<T> ascending, Function<List<T>, List<Revision>> read) {
        List<T> all = new ArrayList<>(ascending);
        if (query.reverses) {
            Collections.reverse(all);
        }
        int from = Math.min(query.offset, all.size());
        int to = query.limit == 0 ? all.size() : from + Math.min(query.limit, all.size() - from);
        return new Page(List.copyOf(read.apply(all.subList(from, to))), all.size() - to);
    }

    private boolean showsEveryRevision() {
        return query.statuses.equals(Set.of(RevisionStatus.SUPERSEDED));
    }

    /** The earlier revisions are dropped as the pages come in. */
    private Collection<StoredRevision> candidates() {
        Map<List<String>, StoredRevision> kept = new HashMap<>();
        records.storage().scan(query.spansNamespaces ? "" : records.namespace(), "", false, stored -> {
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
        return (query.statuses.isEmpty() || query.statuses.contains(RevisionStatus.of(stored)))
                && query.selector.matches(stored.labels());
    }

    private List<Revision> readable(List<StoredRevision> heads) {
        Map<String, StoredRevision> whole = new HashMap<>();
        records.storage().withPayloads(heads).forEach(stored -> whole.put(stored.address(), stored));
        return heads.stream()
                .flatMap(head -> Optional.ofNullable(whole.remove(head.address()))
                        .filter(stored -> stored.labels().equals(head.labels()))
                        .flatMap(records::readable)
                        .or(() -> substitute(head))
                        .stream())
                .toList();
    }

    /** For a record that is damaged, or has changed since it was chosen: what its release's history now ends in. */
    private Optional<Revision> substitute(StoredRevision head) {
        if (showsEveryRevision()) {
            return Optional.empty();
        }
        Records there = records.in(head.namespace());
        return there.lastReadable(there.history(head.release(), true))
                .filter(release -> matches(new StoredRevision(head.namespace(), "", release.storageLabels(), "")));
    }
}
