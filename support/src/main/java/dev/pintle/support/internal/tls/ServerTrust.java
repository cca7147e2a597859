package dev.pintle.support.internal.tls;

import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Decides in a handshake whether the server is trusted, by {@link CertificateRules}. Thread-safe. */
public final class ServerTrust extends X509ExtendedTrustManager {
    /** None if any server is trusted. */
    private final List<Supplier<List<X509Certificate>>> sources;

    private final Map<Integer, List<X509Certificate>> loaded = new ConcurrentHashMap<>();

    private ServerTrust(List<Supplier<List<X509Certificate>>> sources) {
        this.sources = sources;
    }

    /** Authorities, in PEM, replace the {@link SystemAuthorities}. */
    public static ServerTrust of(@Nullable String authorities, Environment environment) {
        if (authorities == null) {
            return new ServerTrust(SystemAuthorities.sources(environment));
        }
        try {
            List<X509Certificate> given = Pem.authorities(authorities);
            return new ServerTrust(List.of(() -> given));
        } catch (OperationFailure e) {
            throw e.during("unable to load root certificates");
        }
    }

    public static ServerTrust anyServer() {
        return new ServerTrust(List.of());
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        if (!sources.isEmpty()) {
            check(List.of(chain), ((SSLSocket) socket).getHandshakeSession().getPeerHost());
        }
    }

    private void check(List<X509Certificate> chain, String host) throws CertificateException {
        CertificateRules.checkLeaf(chain.get(0), host);
        String fault = CertificateRules.UNKNOWN_AUTHORITY;
        for (int i = 0; i < sources.size(); i++) {
            Optional<String> own = CertificateRules.faultOf(
                    chain, loaded.computeIfAbsent(i, index -> sources.get(index).get()));
            if (own.isEmpty()) {
                return;
            }
            fault = fault.equals(CertificateRules.UNKNOWN_AUTHORITY) ? own.get() : fault;
        }
        throw CertificateRules.refusal(fault);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw otherUse();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw otherUse();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        throw otherUse();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
            throws CertificateException {
        throw otherUse();
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw otherUse();
    }

    private static CertificateException otherUse() {
        return new CertificateException("only servers behind a socket are checked");
    }
}
