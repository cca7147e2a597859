package dev.pintle.repository;

import dev.pintle.repository.internal.index.IndexEntry;

/** One version of a chart that a search found. What its source does not give is empty. */
public final class SearchHit {
    private final Repository repository;
    private final String name;
    private final IndexEntry entry;

    SearchHit(Repository repository, String name, IndexEntry entry) {
        this.repository = repository;
        this.name = name;
        this.entry = entry;
    }

    public Repository repository() {
        return repository;
    }

    /** The chart's name in its repository. */
    public String name() {
        return name;
    }

    public String version() {
        return entry.version();
    }

    public String appVersion() {
        return entry.appVersion();
    }

    public String description() {
        return entry.description();
    }

    /** The chart's page on a hub, or its archive as the index names it. */
    public String url() {
        return entry.url();
    }
}
