package dev.pintle.net.internal.tls;

import dev.pintle.net.internal.report.OperationFailure;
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
public record Tls(ServerTrust trust, String serverName) {
    public SSLContext context(@Nullable ClientCertificate certificate) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            KeyManager[] keys =
                    certificate == null ? new KeyManager[0] : new KeyManager[] {new ClientKeys(certificate)};
            context.init(keys, new TrustManager[] {trust}, null);
            return serverName.isEmpty() ? context : RenamingContext.around(context, serverName);
        } catch (GeneralSecurityException e) {
            throw new OperationFailure("this Java runtime cannot set up TLS: " + e.getMessage(), e);
        }
    }
}
