package dev.pintle.testbed.loopback;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A certificate authority for one test's servers and clients. */
public final class Authority {
    /** A name in the servers' certificate, beside their address. It does not resolve. */
    public static final String SERVER_NAME = "testbed.invalid";

    private static final String NAMES = "names=" + Loopback.HOST + "," + SERVER_NAME;

    private final Identity root = Identity.selfSigned("CN=testbed authority", "ca " + NAMES);
    private final Identity server = issue("CN=testbed server", KeyType.EC);

    public String certificatePem() {
        return root.certificatePem();
    }

    /** What every server presents. It is valid for 127.0.0.1 and {@link SERVER_NAME}. */
    public Identity server() {
        return server;
    }

    public Identity issue(String subject, KeyType type) {
        return root.issue(subject, NAMES + (type == KeyType.RSA ? " key=RSA-2048" : ""));
    }

    /** Trusts this authority alone, and presents no certificate. */
    public SSLContext clientTls() {
        try {
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setCertificateEntry("authority", root.certificate());
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    public SSLContext serverTls() {
        return server.serverTls(List.of(server));
    }
}
