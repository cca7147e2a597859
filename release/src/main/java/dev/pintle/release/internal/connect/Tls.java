package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.report.ReleaseFailure;
import java.security.GeneralSecurityException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How to talk TLS to one server.
 *
 * @param serverName the name to ask for and to verify, or empty for the host in the URL
 */
record Tls(ServerTrust trust, String serverName) {
    static Tls of(ClusterEntry cluster, Address server) {
        // The JDK's client wants a context even for plain HTTP, and its default one is slow to load.
        return server.isSecure()
                ? new Tls(ServerTrust.of(cluster), cluster.tlsServerName())
                : new Tls(ServerTrust.anyServer(), "");
    }

    SSLContext context(@Nullable ClientCertificate certificate) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            KeyManager[] keys =
                    certificate == null ? new KeyManager[0] : new KeyManager[] {new ClientKeys(certificate)};
            context.init(keys, new TrustManager[] {trust}, null);
            return serverName.isEmpty() ? context : RenamingContext.around(context, serverName);
        } catch (GeneralSecurityException e) {
            throw new ReleaseFailure("this Java runtime cannot set up TLS: " + e.getMessage(), e);
        }
    }
}
