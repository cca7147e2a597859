package dev.pintle.support.internal.tls;

import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.report.OperationFailure;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How to talk TLS to one server.
 *
 * @param serverName the name to ask for and to verify, or empty for the host in the URL
 */
public record Tls(ServerTrust trust, String serverName) {
    private static final AtomicBoolean IS_PREPARED = new AtomicBoolean();

    /**
     * Begins on another thread what a JVM's first handshake would wait for. It offers a P-256 key, and recent JDKs work
     * out a table for that curve first, which takes as long as setting up all the rest of a client.
     */
    public static void prepare() {
        if (!IS_PREPARED.getAndSet(true)) {
            Workers.start("pintle-tls", Tls::useCurve);
        }
    }

    private static void useCurve() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            // Then no handshake uses it either.
        }
    }

    /**
     * The context's defaults, with ChaCha20 first. AES-GCM is quick only in code that the JVM has fully optimised, and
     * until then, which is most of a command's life, it is several times slower.
     */
    public static SSLParameters parameters(SSLContext context) {
        SSLParameters parameters = context.getDefaultSSLParameters();
        parameters.setCipherSuites(Stream.of(parameters.getCipherSuites())
                .sorted(Comparator.comparing(suite -> !suite.contains("CHACHA20")))
                .toArray(String[]::new));
        return parameters;
    }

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
