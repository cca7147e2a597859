package dev.pintle.repository.internal.web;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Optional;

/** A chart repository: its name in {@code repositories.yaml} and in the cache, its URL, and how to reach it. */
public record ChartRepository(String name, String url, ServerAccess access) {
    /** A repository that is known by its URL alone, under the name that Helm caches it by. */
    public static ChartRepository unnamed(String url, ServerAccess access) {
        return new ChartRepository("helm-manager-" + Sha256.of(url), url, access);
    }

    public static Optional<ChartRepository> named(String name, List<ChartRepository> among) {
        return among.stream().filter(each -> each.name.equals(name)).findFirst();
    }

    public static Optional<ChartRepository> at(String url, List<ChartRepository> among) {
        return among.stream().filter(each -> Urls.areEqual(each.url, url)).findFirst();
    }

    /** The URL without credentials or a query, either of which may be a secret. */
    public String displayUrl() {
        return Urls.shown(url);
    }

    /** The same repository, with the given credentials and TLS files where it has none of its own. */
    public ChartRepository withFallback(ServerAccess given) {
        return new ChartRepository(name, url, access.orElse(given));
    }

    /** Helm's words for a failure to fetch its index. */
    public OperationFailure unusable(OperationFailure cause) {
        return cause.during("looks like \"" + displayUrl() + "\" is not a valid chart repository or cannot be reached");
    }

    @Override
    public String toString() {
        return name + " (" + displayUrl() + ")";
    }
}
