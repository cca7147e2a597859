package dev.pintle.repository.internal.web;

import dev.pintle.support.internal.http.Header;
import java.net.URI;

/**
 * The credentials and TLS settings for a repository or a registry. Text that is absent is empty.
 *
 * @param passesCredentials whether the credentials also go to the other servers that an index names
 */
public record ServerAccess(
        String username, String password, boolean passesCredentials, boolean plainHttp, TlsFiles tls) {
    public static final ServerAccess NONE = new ServerAccess("", "", false, false, TlsFiles.NONE);

    public ServerAccess withCredentials(String user, String secret) {
        return new ServerAccess(user, secret, passesCredentials, plainHttp, tls);
    }

    public ServerAccess withPlainHttp(boolean plain) {
        return new ServerAccess(username, password, passesCredentials, plain, tls);
    }

    public ServerAccess withTls(TlsFiles files) {
        return new ServerAccess(username, password, passesCredentials, plainHttp, files);
    }

    /** As in Helm, a user name or a password alone counts as no credentials. */
    public boolean hasCredentials() {
        return !username.isEmpty() && !password.isEmpty();
    }

    /** These settings, with the fallback's credentials and TLS files where these have none. */
    ServerAccess orElse(ServerAccess fallback) {
        TlsFiles files = tls.caFile().isEmpty() && tls.certFile().isEmpty() ? fallback.tls : tls;
        return (hasCredentials() ? this : fallback)
                .withTls(files.withInsecure(tls.insecure() || fallback.tls.insecure()));
    }

    /** A request for a file of the repository at the given URL. */
    WebRequest get(URI file, URI repository) {
        WebRequest call = new WebRequest("GET", file, tls);
        return hasCredentials() && (passesCredentials || Urls.isSameOrigin(repository, file))
                ? call.authorization(Header.basic("Authorization", username, password), passesCredentials)
                : call;
    }

    /** Shows no password. */
    @Override
    public String toString() {
        return "Access[" + username + "]";
    }
}
