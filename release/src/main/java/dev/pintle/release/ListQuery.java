package dev.pintle.release;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.release.internal.history.ReleaseLister;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.storage.LabelSelector;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Which releases to list, each by its latest revision. Immutable: each method returns a changed copy. */
public final class ListQuery {
    /** A page of releases. */
    public static final class Result {
        private final List<Release> releases;
        private final int remaining;

        Result(ReleaseLister.Page page) {
            this.releases = page.revisions().stream().map(Release::new).toList();
            this.remaining = page.remaining();
        }

        public List<Release> releases() {
            return releases;
        }

        /** How many more there are after this page. */
        public int remaining() {
            return remaining;
        }
    }

    private boolean spansNamespaces;
    private Set<Status> statuses = Set.of();
    private Predicate<String> names = name -> true;
    private LabelSelector selector = LabelSelector.parse("");
    private boolean sortsByDate;
    private boolean reverses;
    private int offset;
    private int limit;

    private ListQuery() {}

    /** Every release of the namespace, by name. */
    public static ListQuery all() {
        return new ListQuery();
    }

    public ListQuery allNamespaces(boolean all) {
        return with(copy -> copy.spansNamespaces = all);
    }

    /** None means any. As in Helm, {@link Status#SUPERSEDED} alone gives every superseded revision. */
    public ListQuery statuses(Set<Status> wanted) {
        return with(copy -> copy.statuses = Set.copyOf(wanted));
    }

    /**
     * Keeps the releases in whose names a regular expression, in Go's syntax, is found.
     *
     * @throws ReleaseException if it is malformed
     */
    public ListQuery nameMatching(String expression) {
        if (expression.isEmpty()) {
            return with(copy -> copy.names = name -> true);
        }
        Regexp regexp = ReleaseException.guard(() -> Budget.run(() -> Regexp.compile(GoString.of(expression))));
        return with(copy -> copy.names = regexp::isFoundIn);
    }

    /**
     * Keeps the releases whose records match a Kubernetes label selector.
     *
     * @throws ReleaseException if it is malformed
     */
    public ListQuery selector(String labelSelector) {
        return with(copy -> copy.selector = ReleaseException.guard(() -> LabelSelector.parse(labelSelector)));
    }

    /** Whether the oldest deployment comes first. Every matching record is then decoded, since the date is inside. */
    public ListQuery byDate(boolean byDate) {
        return with(copy -> copy.sortsByDate = byDate);
    }

    public ListQuery reversed(boolean reverse) {
        return with(copy -> copy.reverses = reverse);
    }

    /** Skips so many releases, and gives at most so many. A limit of zero or less is none. */
    public ListQuery page(int skipped, int most) {
        return with(copy -> {
            copy.offset = Math.max(skipped, 0);
            copy.limit = Math.max(most, 0);
        });
    }

    ReleaseLister.Query internal() {
        Set<RevisionStatus> wanted = statuses.stream().map(Status::internal).collect(Collectors.toSet());
        return new ReleaseLister.Query(spansNamespaces, wanted, names, selector, sortsByDate, reverses, offset, limit);
    }

    private ListQuery with(Consumer<ListQuery> edit) {
        ListQuery copy = new ListQuery();
        copy.spansNamespaces = spansNamespaces;
        copy.statuses = statuses;
        copy.names = names;
        copy.selector = selector;
        copy.sortsByDate = sortsByDate;
        copy.reverses = reverses;
        copy.offset = offset;
        copy.limit = limit;
        edit.accept(copy);
        return copy;
    }
}
