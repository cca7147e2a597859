package dev.pintle.repository.internal.web;

import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Downloads the files of chart repositories, over HTTP or through a getter. Thread-safe.
 *
 * @param timeout for each download; zero is none
 * @param getters finds the getter for a scheme other than HTTP
 */
public record Downloader(WebClient web, Duration timeout, Function<String, Optional<SchemeGetter>> getters) {
    /** Few enough downloads at once for a public registry's limits, and for several large indexes to fit in memory. */
    public static final Workers WORKERS = new Workers(4);

    /** Downloads a file whose URL has another scheme than HTTP, such as {@code s3}. */
    @FunctionalInterface
    public interface SchemeGetter {
        byte[] get(RemoteFile file);
    }

    /** Locates a file by a name that is relative to the repository, or a whole URL. Fails for an unknown scheme. */
    public RemoteFile file(ChartRepository repository, String name) {
        String base = repository.url();
        if (Urls.isWeb(name) || (Urls.scheme(name).isEmpty() && Urls.isWeb(base))) {
            return new RemoteFile(repository, Urls.inRepository(base, name).toString());
        }
        RemoteFile file = new RemoteFile(repository, Urls.scheme(name).isEmpty() ? Urls.join(base, name) : name);
        getterFor(file);
        return file;
    }

    /** Locates a file that belongs to no repository. */
    public RemoteFile file(String url, ServerAccess access) {
        return file(ChartRepository.unnamed(url, access), url);
    }

    /** Downloads the file. If that is done over HTTP, the function adds to the request. */
    public byte[] read(RemoteFile file, UnaryOperator<WebRequest> overHttp) {
        return file.isOnTheWeb()
                ? read(overHttp.apply(file.call()))
                : getterFor(file).get(file);
    }

    public byte[] read(WebRequest call) {
        return web.send(call.timeout(timeout)).requireSuccess().body();
    }

    private SchemeGetter getterFor(RemoteFile file) {
        String scheme = Urls.scheme(file.url());
        return Optional.of(scheme)
                .filter(name -> !name.isEmpty())
                .flatMap(getters)
                .orElseThrow(
                        () -> new OperationFailure(
                                "could not find protocol handler for: " + scheme
                                        + "\nThe URL must start with http:// or https://, or with a scheme that a getter plugin handles"));
    }
}
