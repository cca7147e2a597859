package dev.pintle.repository.internal.web;

import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ClientCertificate;
import dev.pintle.support.internal.tls.ServerTrust;
import dev.pintle.support.internal.tls.Tls;
import javax.net.ssl.SSLContext;

/** The CA file and the client certificate for one repository or registry. A file that is not set is empty. */
public record TlsFiles(String caFile, String certFile, String keyFile, boolean insecure) {
    public static final TlsFiles NONE = new TlsFiles("", "", "", false);

    /** The JDK's client wants a context even for plain HTTP, and its default one is slow to load. */
    static final TlsFiles UNUSED = new TlsFiles("", "", "", true);

    public TlsFiles withInsecure(boolean trustsAny) {
        return new TlsFiles(caFile, certFile, keyFile, trustsAny);
    }

    /** As in Helm, a certificate counts only with its key. */
    SSLContext context(Environment environment) {
        try {
            String authorities = caFile.isEmpty() ? null : LocalFiles.read(environment.path(caFile));
            ClientCertificate certificate = certFile.isEmpty() || keyFile.isEmpty()
                    ? null
                    : ClientCertificate.of(
                            LocalFiles.read(environment.path(certFile)), LocalFiles.read(environment.path(keyFile)));
            return new Tls(insecure ? ServerTrust.anyServer() : ServerTrust.of(authorities, environment), "")
                    .context(certificate);
        } catch (OperationFailure e) {
            throw e.during("can't create TLS config");
        }
    }
}
