package dev.pintle.support.internal.tls;

import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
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
            return serverName.isEmpty() ? context : ServerNameContext.around(context, serverName);
        } catch (GeneralSecurityException e) {
            throw new OperationFailure("this Java runtime cannot set up TLS: " + e.getMessage(), e);
        }
    }

    /** Offers one certificate whichever issuers the server asks for, as Helm does. The JDK's own would hold it back. */
    private static final class ClientKeys extends X509ExtendedKeyManager {
        private static final String ALIAS = "client";

        private final ClientCertificate certificate;

        ClientKeys(ClientCertificate certificate) {
            this.certificate = certificate;
        }

        @Override
        public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
            return aliasFor(keyTypes);
        }

        @Override
        public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
            return aliasFor(keyTypes);
        }

        @Override
        public String[] getClientAliases(String keyType, Principal[] issuers) {
            return new String[] {ALIAS};
        }

        @Override
        public X509Certificate[] getCertificateChain(String alias) {
            return certificate.chain().toArray(new X509Certificate[0]);
        }

        @Override
        public PrivateKey getPrivateKey(String alias) {
            return certificate.key();
        }

        @Override
        public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
            return null;
        }

        @Override
        public String[] getServerAliases(String keyType, Principal[] issuers) {
            return new String[0];
        }

        private @Nullable String aliasFor(String[] keyTypes) {
            return Arrays.asList(keyTypes).contains(certificate.key().getAlgorithm()) ? ALIAS : null;
        }
    }
}
