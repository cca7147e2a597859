package dev.pintle.cli;

import java.math.BigDecimal;
import java.security.Security;
import java.util.List;
import java.util.Set;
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

    /** Providers of Kerberos, SASL, XML signatures, smart cards and LDAP, and one for PKCS #11 that has not been given a token. */
    private static final Set<String> UNUSED_PROVIDERS =
            Set.of("SunJGSS", "SunSASL", "XMLDSig", "SunPCSC", "JdkLDAP", "JdkSASL", "SunPKCS11");

    private static final String P256_TABLE = "sun.security.ec.ECOperations$Secp256R1GeneratorMontgomeryMultiplier";

    private final AtomicBoolean hasBegun = new AtomicBoolean();

    /** A user's own choice stays. */
    static void choosePreferences() {
        System.getProperties().putIfAbsent("jdk.tls.client.cipherSuites", CIPHER_SUITES);

        // Go's limit. A server that lists many authorities for client certificates passes the JDK's 32 KiB.
        System.getProperties().putIfAbsent("jdk.tls.maxHandshakeMessageSize", "262144");
        // Security classes are made by reflection, each once. The usual way would generate a class for each call.
        System.getProperties().putIfAbsent("jdk.reflect.useNativeAccessorOnly", "true");
    }

    /** TLS asks for algorithms that nobody has, and so loads every provider that is listed. The list is read on first use. */
    private static void unlistUnusedProviders() {
        for (int place = 2; ; place++) {
            String name = Security.getProperty("security.provider." + place);
            if (name == null) {
                return;
            } else if (UNUSED_PROVIDERS.contains(name)) {
                // An entry cannot be removed, but one that repeats another is passed over.
                Security.setProperty("security.provider." + place, Security.getProperty("security.provider.1"));
            }
        }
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
            unlistUnusedProviders();
        }
    }

    private static void warmUp() {
        // The JSON parser needs BigDecimal, which works out tables too.
        for (String name : List.of(P256_TABLE, BigDecimal.class.getName())) {
            try {
                Class.forName(name);
            } catch (ClassNotFoundException e) {
                // This JDK has no such table.
            }
        }
    }
}
