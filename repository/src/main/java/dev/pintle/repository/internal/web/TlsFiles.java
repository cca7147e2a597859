package dev.pintle.repository.internal.web;

import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ClientCertificate;
import dev.pintle.support.internal.tls.ServerTrust;
import dev.pintle.support.internal.tls.Tls;

/** The CA file and the client certificate for one repository or registry. A file that is not set is empty. */
public record TlsFiles(String caFile, String certFile, String keyFile, boolean insecure) {
    public static final TlsFiles NONE = new TlsFiles("", "", "", false);

    public TlsFiles withInsecure(boolean trustsAny) {
        return new TlsFiles(caFile, certFile, keyFile, trustsAny);
    }

    /** As in Helm, a certificate counts only with its key. */
    Tls load(Environment environment) {
        try {
            String authorities = caFile.isEmpty() ? null : LocalFiles.read(environment.path(caFile));
            ClientCertificate certificate = certFile.isEmpty() || keyFile.isEmpty()
                    ? null
                    : ClientCertificate.of(
                            LocalFiles.read(environment.path(certFile)), LocalFiles.read(environment.path(keyFile)));
            return new Tls(
                    insecure ? ServerTrust.anyServer() : ServerTrust.of(authorities, environment), "", certificate);
        } catch (OperationFailure e) {
            throw e.during("can't create TLS config");
        }
    }
}
