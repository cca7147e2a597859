package dev.pintle.cli;

import java.lang.invoke.MethodHandles;
import java.math.BigDecimal;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.Security;
import java.security.spec.ECGenParameterSpec;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;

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

    private static final Set<String> QUERIES = Set.of("list", "ls", "status", "history", "hist", "get");

    private static final int FIRST_JDK_WITH_P256_TABLE = 20;

    private final AtomicBoolean hasBegun = new AtomicBoolean();

    /** A user's own choice stays. */
    static void choosePreferences() {
        System.getProperties().putIfAbsent("jdk.tls.client.cipherSuites", CIPHER_SUITES);

        // Go's limit. A server that lists many authorities for client certificates passes the JDK's 32 KiB.
        System.getProperties().putIfAbsent("jdk.tls.maxHandshakeMessageSize", "262144");
        // Security classes are made by reflection, each once. The usual way would generate a class for each call.
        System.getProperties().putIfAbsent("jdk.reflect.useNativeAccessorOnly", "true");
    }

    /**
     * TLS has the JDK search every jar for services. For a command that is sure to ask a cluster, another thread opens the jars
     * while this one reads the command line and the kubeconfig.
     */
    static void openJarsFor(List<String> arguments) {
        if (!arguments.isEmpty() && QUERIES.contains(arguments.get(0))) {
            inBackground(() -> ClassLoader.getSystemResource("META-INF/services/none"));
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "pintle-tls");
        thread.setDaemon(true);
        thread.start();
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

    /** To be called before a cluster is asked. It sets up TLS on another thread. A handshake that comes first is only slower. */
    @Override
    public void run() {
        if (!hasBegun.getAndSet(true)) {
            // On this thread, which may otherwise read the list first, for the cluster's certificate.
            unlistUnusedProviders();
            inBackground(TlsStartUp::warmUp);
        }
    }

    private static void warmUp() {
        try {
            // A system that lists other providers first, as one in FIPS mode does, has chosen its cryptography.
            if (Runtime.version().feature() >= FIRST_JDK_WITH_P256_TABLE
                    && "SUN".equals(Security.getProperty("security.provider.1"))) {

                Security.insertProviderAt(new P256Provider(), 1);
            }
            SSLContext.getInstance("TLS");

            // The handshake's own key then finds the arithmetic compiled.
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            generator.generateKeyPair();
            // The JDK's check of the server's key links a type switch, whose call needs code that no cache holds.
            MethodHandles.identity(Object[].class).asCollector(Object[].class, 1);
            // The JSON parser needs this class, which works out tables too.
            Class.forName(BigDecimal.class.getName());
        } catch (GeneralSecurityException | ClassNotFoundException e) {
            // The handshake reports what it needs and cannot have.
        }
    }
}
