package dev.pintle.cli.jvmcache;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The key, the certificate and its authority by which the {@link Training} and its server know each other, made anew each time. */
final class TrainingKey {
    private static final String NAME = "training";
    private static final String AUTHORITY = "authority";
    private static final String INTERMEDIATE = "intermediate";
    private static final String RSA = "-keyalg RSA -keysize 2048";
    private static final String EC = "-keyalg EC -groupname secp256r1";

    /** What PKCS #8 puts before an RSA key in PKCS #1, the form that kubeconfigs have. */
    private static final int PKCS8_HEADER_BYTES = 26;

    private TrainingKey() {}

    /** Writes {@code authority.pem}, {@code key.pem} and {@code certificate.pem} for the client, and returns the server's side. */
    static SSLContext create(Path folder) throws IOException {
        generate(folder, AUTHORITY, RSA, "-ext", "bc:c", "-ext", "ku:c=keyCertSign");
        // With this link, the chain has both kinds of key that clusters use.
        generate(
                folder,
                INTERMEDIATE,
                EC,
                "-sigalg",
                "SHA256withRSA",
                "-signer",
                AUTHORITY,
                "-ext",
                "bc:c",
                "-ext",
                "ku:c=keyCertSign");
        generate(
                folder,
                NAME,
                RSA,
                "-sigalg",
                "SHA256withECDSA",
                "-signer",
                INTERMEDIATE,
                "-ext",
                "san=ip:127.0.0.1,dns:localhost",
                "-ext",
                "eku=serverAuth,clientAuth");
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
            writePem(
                    folder.resolve("authority.pem"),
                    "CERTIFICATE",
                    store.getCertificate(AUTHORITY).getEncoded());
            store.deleteEntry(AUTHORITY);
            store.deleteEntry(INTERMEDIATE);
            return context(store);
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static void generate(Path folder, String name, String keyOptions, String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of(BackgroundJvm.program("keytool")));
        String options =
                "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Dkeystore.pkcs12.keyPbeIterationCount=1 -genkeypair"
                        + " " + keyOptions + " -keystore keys.p12 -storepass " + NAME
                        + " -alias " + name + " -dname CN=" + name;
        command.addAll(List.of(options.split(" ", -1)));
        command.addAll(List.of(more));
        BackgroundJvm.run(command, folder);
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
