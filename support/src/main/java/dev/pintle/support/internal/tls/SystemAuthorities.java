package dev.pintle.support.internal.tls;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** The certificate authorities that are trusted when the user names none: the operating system's, and the Java runtime's. */
final class SystemAuthorities {
    /** Where Linux distributions and the BSDs keep their bundle. As in Go, the first that exists counts. */
    private static final List<String> BUNDLES = List.of(
            "/etc/ssl/certs/ca-certificates.crt",
            "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/ssl/ca-bundle.pem",
            "/etc/pki/tls/cacert.pem",
            "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
            "/etc/ssl/cert.pem",
            "/usr/local/etc/ssl/cert.pem");

    private static final List<String> FOLDERS = List.of("/etc/ssl/certs", "/etc/pki/tls/certs");

    /** The JDK's ways into the stores of Windows and macOS. Each system has only its own. */
    private static final List<String> NATIVE_STORES = List.of("Windows-ROOT", "KeychainStore", "KeychainStore-ROOT");

    private SystemAuthorities() {}

    /** Each place that has authorities, the likeliest first. Reading one takes long, so it is done only if the others fail. */
    static List<Supplier<List<X509Certificate>>> sources(Environment environment) {
        String bundle = environment.variable("SSL_CERT_FILE");
        List<String> folders = environment.listIn("SSL_CERT_DIR");
        return List.of(
                () -> inFiles((bundle.isEmpty() ? BUNDLES.stream() : Stream.of(bundle))
                        .map(environment::path)
                        .filter(Files::exists)
                        .limit(1)),
                SystemAuthorities::ofRuntime,
                () -> inFiles((folders.isEmpty() ? FOLDERS : folders)
                        .stream()
                                .flatMap(folder -> Stream.of(requireNonNullElse(
                                        environment.path(folder).toFile().listFiles(), new File[0])))
                                .map(File::toPath)),
                () -> NATIVE_STORES.stream()
                        .flatMap(type -> inStore(type).stream())
                        .toList());
    }

    private static List<X509Certificate> inFiles(Stream<Path> files) {
        List<X509Certificate> found = new ArrayList<>();
        for (Path file : files.filter(Files::isRegularFile).toList()) {
            try {
                found.addAll(Pem.authorities(LocalFiles.read(file)));
            } catch (OperationFailure e) {
                // Such a folder holds other files too, which Go skips as well.
            }
        }
        return found;
    }

    private static List<X509Certificate> ofRuntime() {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            factory.init((KeyStore) null);
            return List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers());
        } catch (GeneralSecurityException e) {
            return List.of();
        }
    }

    private static List<X509Certificate> inStore(String type) {
        List<X509Certificate> found = new ArrayList<>();
        try {
            KeyStore store = KeyStore.getInstance(type);
            store.load(null, null);
            for (String alias : Collections.list(store.aliases())) {
                if (store.isCertificateEntry(alias)
                        && store.getCertificate(alias) instanceof X509Certificate certificate) {
                    found.add(certificate);
                }
            }
        } catch (GeneralSecurityException | IOException e) {
            // This system has no such store.
        }
        return found;
    }
}
