package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.internal.web.ChartRepository;
import org.jspecify.annotations.Nullable;

/** A chart repository under the name that the user gave it. Immutable. */
public final class Repository {
    final ChartRepository entry;

    Repository(ChartRepository entry) {
        this.entry = entry;
    }

    public static Repository of(String name, String url, Access access) {
        return new Repository(new ChartRepository(requireNonNull(name), requireNonNull(url), access.settings));
    }

    public String name() {
        return entry.name();
    }

    /** As it is stored, so it may hold a login. */
    public String url() {
        return entry.url();
    }

    /** The URL without a login or a query, either of which may be a secret. */
    public String displayUrl() {
        return entry.displayUrl();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Repository that && entry.equals(that.entry);
    }

    @Override
    public int hashCode() {
        return entry.hashCode();
    }

    @Override
    public String toString() {
        return entry.toString();
    }
}
