package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.internal.store.Sha256;
import dev.pintle.repository.internal.web.Urls;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A chart repository under the name that the user gave it. Immutable. */
public final class Repository {
    final Access access;
    private final String name;
    private final String url;

    private Repository(String name, String url, Access access) {
        this.name = requireNonNull(name);
        this.url = requireNonNull(url);
        this.access = requireNonNull(access);
    }

    public static Repository of(String name, String url, Access access) {
        return new Repository(name, url, access);
    }

    /** One that is known by its URL alone, under the name that Helm caches it by. */
    static Repository unnamed(String url, Access access) {
        return new Repository("helm-manager-" + Sha256.of(url), url, access);
    }

    public String name() {
        return name;
    }

    /** As it is stored, so it may hold a login. */
    public String url() {
        return url;
    }

    /** The URL without a login or a query, either of which may be a secret. */
    public String displayUrl() {
        return Urls.shown(url);
    }

    Repository orElse(Access given) {
        return new Repository(name, url, access.over(given));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Repository that
                && name.equals(that.name)
                && url.equals(that.url)
                && access.equals(that.access);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, url, access);
    }

    @Override
    public String toString() {
        return name + " (" + displayUrl() + ")";
    }
}
