package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.internal.web.Call;
import dev.pintle.repository.internal.web.TlsFiles;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.http.Header;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to reach a repository or a registry, and as whom. Immutable: each method returns a changed copy. */
public final class Access {
    private static final Access STANDARD = new Access("", "", false, false, TlsFiles.NONE);

    final String username;
    final String password;
    final boolean passesCredentials;
    final boolean plainHttp;
    final TlsFiles tls;

    Access(String username, String password, boolean passesCredentials, boolean plainHttp, TlsFiles tls) {
        this.username = requireNonNull(username);
        this.password = requireNonNull(password);
        this.passesCredentials = passesCredentials;
        this.plainHttp = plainHttp;
        this.tls = tls;
    }

    /** With whatever login is stored, and the certificates that the Java runtime trusts. */
    public static Access standard() {
        return STANDARD;
    }

    /** A copy with that user name and its password or token. */
    public Access login(String user, String secret) {
        return new Access(user, secret, passesCredentials, plainHttp, tls);
    }

    /** Whether a repository's login also goes to the other servers on which its index has charts. */
    public Access passCredentials(boolean pass) {
        return new Access(username, password, pass, plainHttp, tls);
    }

    /** Whether a registry is reached without TLS. */
    public Access plainHttp(boolean plain) {
        return new Access(username, password, passesCredentials, plain, tls);
    }

    /** The certificates, in PEM, that the server's must chain to. An empty path is none. */
    public Access caFile(Path file) {
        return with(new TlsFiles(file.toString(), tls.certFile(), tls.keyFile(), tls.insecure()));
    }

    /** Both in PEM. An empty path is none. */
    public Access clientCertificate(Path certFile, Path keyFile) {
        return with(new TlsFiles(tls.caFile(), certFile.toString(), keyFile.toString(), tls.insecure()));
    }

    /** Trusts any certificate, so whoever sits between here and the server can read the login and change the chart. */
    public Access insecureSkipTlsVerify(boolean insecure) {
        return with(new TlsFiles(tls.caFile(), tls.certFile(), tls.keyFile(), insecure));
    }

    private Access with(TlsFiles other) {
        return new Access(username, password, passesCredentials, plainHttp, other);
    }

    /** As in Helm, half a login is none. */
    boolean hasLogin() {
        return !username.isEmpty() && !password.isEmpty();
    }

    /** What a configured repository sets wins over what was given. */
    Access over(Access given) {
        Access login = hasLogin() ? this : given;
        TlsFiles files = tls.caFile().isEmpty() && tls.certFile().isEmpty() ? given.tls : tls;
        return login.with(files).insecureSkipTlsVerify(tls.insecure() || given.tls.insecure());
    }

    /** A request for a file of the repository at the given URL. */
    Call get(URI file, URI repository) {
        Call call = new Call("GET", file, tls);
        return hasLogin() && (passesCredentials || Urls.isSameOrigin(repository, file))
                ? call.authorization(Header.basic("Authorization", username, password), passesCredentials)
                : call;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Access access && parts().equals(access.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    private List<Object> parts() {
        return List.of(username, password, passesCredentials, plainHttp, tls);
    }

    /** Shows no password. */
    @Override
    public String toString() {
        return "Access[" + username + "]";
    }
}
