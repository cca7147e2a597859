package dev.pintle.cli.jvmcache;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The one key and certificate with which the {@link Training} and its server know each other, made anew each time. */
final class TrainingKey {
    private static final String NAME = "training";

    /** What PKCS #8 puts before an RSA key in PKCS #1, the form that kubeconfigs have. */
    private static final int PKCS8_HEADER_BYTES = 26;

    private TrainingKey() {}

    /** Writes {@code key.pem} and {@code certificate.pem} for the client, and returns the server's side. */
    static SSLContext create(Path folder) throws IOException {
        BackgroundJvm.run(
                List.of(
                        BackgroundJvm.program("keytool"),
                        "-J-XX:-UsePerfData",
                        "-J-XX:TieredStopAtLevel=1",
                        "-J-Dkeystore.pkcs12.keyPbeIterationCount=1",
                        "-genkeypair",
                        "-keyalg",
                        "RSA",
                        "-keysize",
                        "2048",
                        "-alias",
                        NAME,
                        "-dname",
                        "CN=" + NAME,
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        "keys.p12",
                        "-storepass",
                        NAME),
                folder);
        try {
            KeyStore store = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), NAME.toCharArray());
            byte[] key = store.getKey(NAME, NAME.toCharArray()).getEncoded();
            writePem(
                    folder.resolve("key.pem"),
                    "RSA PRIVATE KEY",
                    Arrays.copyOfRange(key, PKCS8_HEADER_BYTES, key.length));
            writePem(
                    folder.resolve("certificate.pem"),
                    "CERTIFICATE",
                    store.getCertificate(NAME).getEncoded());
            return context(store);
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static void writePem(Path file, String label, byte[] content) throws IOException {
        String lines = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        Files.writeString(file, "-----BEGIN " + label + "-----\n" + lines + "\n-----END " + label + "-----\n");
    }

    private static SSLContext context(KeyStore store) throws GeneralSecurityException {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, NAME.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
