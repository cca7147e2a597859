package dev.pintle.cli;

import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.spec.ECGenParameterSpec;
import java.util.concurrent.atomic.AtomicBoolean;

/** Shortens the first TLS handshake of a JVM that lives for one command. It changes the whole process, so no library does this. */
final class TlsStartUp implements Runnable {
    /** ChaCha20 comes first. AES-GCM is quick only in code that the JVM has fully optimised, which a command's never is. */
    private static final String CIPHER_SUITES =
            "TLS_CHACHA20_POLY1305_SHA256,TLS_AES_128_GCM_SHA256,TLS_AES_256_GCM_SHA384,"
                    + "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256,TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256,"
                    + "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,"
                    + "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384,TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384,"
                    + "TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA,TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA,"
                    + "TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA,TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA";

    private final AtomicBoolean hasBegun = new AtomicBoolean();

    /** A user's own choice stays. */
    static void choosePreferences() {
        System.getProperties().putIfAbsent("jdk.tls.client.cipherSuites", CIPHER_SUITES);

        // Go's limit. A server that lists many authorities for client certificates passes the JDK's 32 KiB.
        System.getProperties().putIfAbsent("jdk.tls.maxHandshakeMessageSize", "262144");
    }

    /**
     * Does on another thread what the first request would wait for. A handshake offers a P-256 key, for which recent JDKs first work
     * out a table. That takes as long as setting up all the rest of TLS.
     */
    @Override
    public void run() {
        if (!hasBegun.getAndSet(true)) {
            Thread thread = new Thread(TlsStartUp::warmUp, "pintle-tls");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void warmUp() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            generator.generateKeyPair();
            // The JSON parser needs this class, which works out tables too.
            Class.forName(BigDecimal.class.getName());

        } catch (GeneralSecurityException | ClassNotFoundException e) {
            // The handshake reports what it needs and cannot have.
        }
    }
}
