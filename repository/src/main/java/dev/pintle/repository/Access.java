package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.repository.internal.web.TlsFiles;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How to reach a repository or a registry, and as whom. Immutable: each method returns a changed copy. */
public final class Access extends Internals.Facade<ServerAccess> {
    private static final Access STANDARD = new Access(ServerAccess.NONE);

    final ServerAccess settings;

    private Access(ServerAccess settings) {
        super(settings);
        this.settings = settings;
    }

    /** With whatever login is stored, and the certificates that the Java runtime trusts. */
    public static Access standard() {
        return STANDARD;
    }

    /** A copy with that user name and its password or token. */
    public Access login(String user, String secret) {
        return new Access(settings.withCredentials(requireNonNull(user), requireNonNull(secret)));
    }

    /** Whether a repository's login also goes to the other servers on which its index has charts. */
    public Access passCredentials(boolean pass) {
        return new Access(
                new ServerAccess(settings.username(), settings.password(), pass, settings.plainHttp(), settings.tls()));
    }

    /** Whether a registry is reached without TLS. */
    public Access plainHttp(boolean plain) {
        return new Access(settings.withPlainHttp(plain));
    }

    /** The certificates, in PEM, that the server's must chain to. An empty path is none. */
    public Access caFile(Path file) {
        TlsFiles tls = settings.tls();
        return new Access(
                settings.withTls(new TlsFiles(file.toString(), tls.certFile(), tls.keyFile(), tls.insecure())));
    }

    /** A client certificate and its key, both in PEM. An empty path is none. */
    public Access clientCertificate(Path certFile, Path keyFile) {
        TlsFiles tls = settings.tls();
        return new Access(
                settings.withTls(new TlsFiles(tls.caFile(), certFile.toString(), keyFile.toString(), tls.insecure())));
    }

    /** Trusts any certificate, so whoever sits between here and the server can read the login and change the chart. */
    public Access insecureSkipTlsVerify(boolean insecure) {
        return new Access(settings.withTls(settings.tls().withInsecure(insecure)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Access access && settings.equals(access.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    /** Shows no password. */
    @Override
    public String toString() {
        return settings.toString();
    }
}
