package dev.pintle.repository.internal.web;

import java.net.URI;

/** A file of a chart repository, by its whole URL. A {@link Downloader} reads it. */
public record RemoteFile(ChartRepository repository, String url) {
    /** The file beside this one whose name also has the ending, such as {@code .prov}. */
    public RemoteFile withEnding(String ending) {
        return new RemoteFile(repository, url.replaceFirst("(?=[?#]|$)", ending));
    }

    public String name() {
        return (isOnTheWeb() ? Urls.parse(url).getPath() : url.replaceFirst("(?s)[?#].*", ""))
                .replaceFirst("(?s).*/", "");
    }

    public boolean isOnTheWeb() {
        return Urls.isWeb(url);
    }

    /** The request for a file that is on the web. */
    public WebRequest call() {
        URI file = Urls.parse(url);
        return Urls.isWeb(repository.url())
                ? repository.access().get(file, Urls.parse(repository.url()))
                : access().get(file, file);
    }

    /** The repository's settings, without its credentials if those are not meant for this file's server. */
    public ServerAccess access() {
        ServerAccess own = repository.access();
        return own.passesCredentials() || origin(url).equals(origin(repository.url()))
                ? own
                : own.withCredentials("", "");
    }

    private static String origin(String url) {
        return url.replaceFirst("(?s)(?<=://)([^/?#]*).*", "$1");
    }

    /** Shows no login. */
    @Override
    public String toString() {
        return Urls.shown(url);
    }
}
