package dev.pintle.repository;

import dev.pintle.repository.internal.search.IndexSearch;

/** One version of a chart that a search found. What its source does not give is empty. */
public final class SearchHit {
    private final IndexSearch.Hit hit;

    SearchHit(IndexSearch.Hit hit) {
        this.hit = hit;
    }

    /** For a chart in a registry, its name and URL are both the {@code oci://} path above the chart. */
    public Repository repository() {
        return new Repository(hit.repository());
    }

    /** The chart's name in its repository. */
    public String name() {
        return hit.name();
    }

    public String version() {
        return hit.entry().version();
    }

    public String appVersion() {
        return hit.entry().appVersion();
    }

    public String description() {
        return hit.entry().description();
    }

    /** The chart's page on a hub, its archive as the index names it, or its {@code oci://} reference. */
    public String url() {
        return hit.entry().url();
    }
}
