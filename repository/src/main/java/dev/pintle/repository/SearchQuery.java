package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

/** What to look for in the cached indexes. Immutable: each method returns a changed copy. */
public final class SearchQuery {
    final String text;
    final boolean isExpression;
    final String range;
    final boolean wantsAllVersions;

    private SearchQuery(String text, boolean isExpression, String range, boolean wantsAllVersions) {
        this.text = requireNonNull(text);
        this.isExpression = isExpression;
        this.range = requireNonNull(range);
        this.wantsAllVersions = wantsAllVersions;
    }

    /** Text in a name, a description or a keyword, in any case. Empty text finds everything. */
    public static SearchQuery of(String text) {
        return new SearchQuery(text, false, ">0.0.0", false);
    }

    /** Whether the text is a regular expression, in Go's syntax. */
    public SearchQuery regularExpression(boolean is) {
        return new SearchQuery(text, is, range, wantsAllVersions);
    }

    /** A constraint such as {@code ^1.2}. By default any release, but no prerelease. */
    public SearchQuery version(String constraint) {
        return new SearchQuery(text, isExpression, constraint, wantsAllVersions);
    }

    /** Whether each version is a result, and not only a chart's best. */
    public SearchQuery allVersions(boolean all) {
        return new SearchQuery(text, isExpression, range, all);
    }
}
