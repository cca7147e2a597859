package dev.pintle.support.internal.tls;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.PKIXReason;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/** Has the JDK check the server's certificate, and says in Helm's words why it failed. */
public final class ServerTrust extends X509ExtendedTrustManager {
    private static final List<Integer> DNS_AND_IP_NAMES = List.of(2, 7);

    private final @Nullable X509ExtendedTrustManager verifier;

    private ServerTrust(@Nullable X509ExtendedTrustManager verifier) {
        this.verifier = verifier;
    }

    /** Authorities, in PEM, replace those of the Java runtime and those that {@code SSL_CERT_FILE} and {@code SSL_CERT_DIR} add. */
    public static ServerTrust of(@Nullable String authorities, Environment environment) {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            List<X509Certificate> trusted =
                    authorities == null ? namedByVariables(environment) : Pem.certificates(authorities);
            if (authorities == null && !trusted.isEmpty()) {
                trusted.addAll(List.of(of(null, new Environment(Map.of(), environment.workingFolder()))
                        .getAcceptedIssuers()));
            }
            factory.init(trusted.isEmpty() ? null : store(trusted));
            return new ServerTrust((X509ExtendedTrustManager) factory.getTrustManagers()[0]);
        } catch (GeneralSecurityException | IOException | OperationFailure e) {
            throw new OperationFailure("unable to load root certificates: " + e.getMessage(), e);
        }
    }

    private static List<X509Certificate> namedByVariables(Environment environment) {
        List<File> files = new ArrayList<>(
                List.of(environment.path(environment.variable("SSL_CERT_FILE")).toFile()));
        environment
                .listIn("SSL_CERT_DIR")
                .forEach(folder -> files.addAll(List.of(
                        requireNonNullElse(environment.path(folder).toFile().listFiles(), new File[0]))));
        List<X509Certificate> found = new ArrayList<>();
        for (File file : files) {
            try {
                found.addAll(file.isFile() ? Pem.certificates(LocalFiles.read(file.toPath())) : List.of());
            } catch (OperationFailure e) {
                // Such a folder holds other files too, which Go skips as well.
            }
        }
        return found;
    }

    public static ServerTrust anyServer() {
        return new ServerTrust(null);
    }

    private static KeyStore store(List<X509Certificate> authorities) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (X509Certificate authority : authorities) {
            store.setCertificateEntry(String.valueOf(store.size()), authority);
        }
        return store;
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
            throws CertificateException {
        if (verifier == null) {
            return;
        }
        try {
            // The JDK skips this for a certificate that is its own authority.
            chain[0].checkValidity();
            verifier.checkServerTrusted(chain, authType, engine);
        } catch (CertificateExpiredException | CertificateNotYetValidException e) {
            throw failure("certificate has expired or is not yet valid: it is valid from "
                    + chain[0].getNotBefore().toInstant() + " to "
                    + chain[0].getNotAfter().toInstant());
        } catch (CertificateException e) {
            checkChain(verifier, chain, authType);
            throw failure(wrongName(chain[0], engine.getPeerHost(), e));
        }
    }

    private static void checkChain(X509ExtendedTrustManager verifier, X509Certificate[] chain, String authType)
            throws CertificateException {
        try {
            verifier.checkServerTrusted(chain, authType);
        } catch (CertificateException e) {
            throw failure(e.getCause() == null ? String.valueOf(e.getMessage()) : brokenChain(e.getCause()));
        }
    }

    private static String brokenChain(Throwable cause) {
        boolean otherFault = cause instanceof CertPathValidatorException invalid
                && invalid.getReason() != CertPathValidatorException.BasicReason.INVALID_SIGNATURE
                && invalid.getReason() != PKIXReason.NO_TRUST_ANCHOR;
        return otherFault ? String.valueOf(cause.getMessage()) : "certificate signed by unknown authority";
    }

    private static String wrongName(X509Certificate certificate, String wanted, CertificateException fault)
            throws CertificateException {
        List<String> names = new ArrayList<>();
        for (List<?> name : requireNonNullElse(certificate.getSubjectAlternativeNames(), List.<List<?>>of())) {
            if (DNS_AND_IP_NAMES.contains(name.get(0))) {
                names.add(String.valueOf(name.get(1)));
            }
        }
        return names.isEmpty() || names.contains(wanted)
                ? String.valueOf(fault.getMessage())
                : "certificate is valid for " + String.join(", ", names) + ", not " + wanted;
    }

    private static CertificateException failure(String reason) {
        return new CertificateException("tls: failed to verify certificate: x509: " + reason);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return verifier == null ? new X509Certificate[0] : verifier.getAcceptedIssuers();
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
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
        return new CertificateException("only servers behind an SSLEngine are checked");
    }
}
