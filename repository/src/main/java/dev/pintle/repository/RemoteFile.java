package dev.pintle.repository;

import dev.pintle.repository.internal.web.Call;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.util.function.UnaryOperator;

/** A file of a repository, on the web or behind a {@link Getter}. */
record RemoteFile(RepositoryContext context, Repository repository, String url) {
    /** The name is relative to the repository, or a whole URL. */
    static RemoteFile of(RepositoryContext context, Repository repository, String name) {
        String base = repository.url();
        if (Urls.isWeb(name) || (Urls.scheme(name).isEmpty() && Urls.isWeb(base))) {
            return new RemoteFile(
                    context, repository, Urls.inRepository(base, name).toString());
        }
        RemoteFile file =
                new RemoteFile(context, repository, Urls.scheme(name).isEmpty() ? Urls.join(base, name) : name);
        file.getter();
        return file;
    }

    RemoteFile withEnding(String ending) {
        return new RemoteFile(context, repository, url.replaceFirst("(?=[?#]|$)", ending));
    }

    String name() {
        return (isOnTheWeb() ? Urls.parse(url).getPath() : url.replaceFirst("(?s)[?#].*", ""))
                .replaceFirst("(?s).*/", "");
    }

    boolean isOnTheWeb() {
        return Urls.isWeb(url);
    }

    /** Only for a file on the web. */
    Call call() {
        URI file = Urls.parse(url);
        return Urls.isWeb(repository.url())
                ? repository.access.get(file, Urls.parse(repository.url()))
                : access().get(file, file);
    }

    /** @param onTheWeb adds to the request, if there is one */
    byte[] read(UnaryOperator<Call> onTheWeb) {
        if (isOnTheWeb()) {
            return context.fetch(onTheWeb.apply(call())).body();
        }
        try {
            return getter().get(new Getter.Request(url, repository.url(), access(), context.timeout()));
        } catch (RepositoryException e) {
            throw new OperationFailure(String.valueOf(e.getMessage()), e);
        }
    }

    private Getter getter() {
        return context.getterFor(Urls.scheme(url))
                .orElseThrow(
                        () -> new OperationFailure(
                                "could not find protocol handler for: " + Urls.scheme(url)
                                        + "\nThe URL must start with http:// or https://, or with a scheme that a getter plugin handles"));
    }

    private Access access() {
        boolean isMeant = repository.access.passesCredentials || origin(url).equals(origin(repository.url()));
        return isMeant ? repository.access : repository.access.login("", "");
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
