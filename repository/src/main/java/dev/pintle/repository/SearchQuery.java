package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.internal.search.IndexSearch;

/** What to look for in the cached indexes, or in a registry. Immutable: each method returns a changed copy. */
public final class SearchQuery {
    final IndexSearch search;
    final Access access;

    private SearchQuery(String text, boolean isExpression, String range, boolean wantsAllVersions, Access access) {
        this.access = requireNonNull(access);
        this.search = new IndexSearch(requireNonNull(text), isExpression, requireNonNull(range), wantsAllVersions);
    }

    /**
     * Text in a name, a description or a keyword, in any case. Empty text finds everything. Text of the form {@code
     * oci://host/path/chart} asks that registry for the chart's versions.
     */
    public static SearchQuery of(String text) {
        return new SearchQuery(text, false, ">0.0.0", false, Access.standard());
    }

    /** Whether the text is a regular expression, in Go's syntax. */
    public SearchQuery regularExpression(boolean is) {
        return new SearchQuery(search.text(), is, search.range(), search.wantsAllVersions(), access);
    }

    /** A constraint such as {@code ^1.2}. By default any release, but no prerelease. */
    public SearchQuery version(String constraint) {
        return new SearchQuery(search.text(), search.isExpression(), constraint, search.wantsAllVersions(), access);
    }

    /** Whether each version is a result, and not only a chart's best. */
    public SearchQuery allVersions(boolean all) {
        return new SearchQuery(search.text(), search.isExpression(), search.range(), all, access);
    }

    /** How to reach the registry, if the text names a chart in one. */
    public SearchQuery access(Access how) {
        return new SearchQuery(search.text(), search.isExpression(), search.range(), search.wantsAllVersions(), how);
    }
}
