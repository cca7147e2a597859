package dev.pintle.sigstore.internal.key;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pintle.sigstore.internal.format.UntrustedText;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.PublicKeyFactory;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.jspecify.annotations.Nullable;

/** Reads {@code cosign.key} and {@code cosign.pub}. */
public final class KeyFiles {
    private static final Set<String> ENCRYPTED =
            Set.of("ENCRYPTED SIGSTORE PRIVATE KEY", "ENCRYPTED COSIGN PRIVATE KEY");

    private KeyFiles() {}

    public static AsymmetricKeyParameter publicKey(Path file) {
        return read(file, pem -> {
            if (!pem.getType().equals("PUBLIC KEY")) {
                throw new OperationFailure(
                        "its type is " + pem.getType() + ", and verifying needs a PUBLIC KEY, such as cosign.pub");
            }
            return SignatureAlgorithms.requireKnown(parse(() -> PublicKeyFactory.createKey(pem.getContent())));
        });
    }

    public static AsymmetricKeyParameter privateKey(Path file, Supplier<char[]> password) {
        return read(file, pem -> {
            if (!ENCRYPTED.contains(pem.getType())) {
                throw new OperationFailure(
                        "its type is " + pem.getType()
                                + ", and signing needs a private key from \"cosign generate-key-pair\" or \"cosign import-key-pair\"");
            }
            byte[] pkcs8 = new EncryptedKey(Json.read(pem.getContent())).open(password);
            return SignatureAlgorithms.requireKnown(parse(() -> PrivateKeyFactory.createKey(pkcs8)));
        });
    }

    private static AsymmetricKeyParameter read(Path file, Function<PemObject, AsymmetricKeyParameter> decode) {
        byte[] content = LocalFiles.read(file).getBytes(ISO_8859_1);
        try {
            String text = UntrustedText.decode(content, "it").strip();
            PemObject pem = parse(() -> new PemReader(new StringReader(text)).readPemObject());
            return decode.apply(pem);
        } catch (OperationFailure e) {
            throw e.during("cannot use the key " + file);
        }
    }

    /** Bouncy Castle's parsers fail in many ways, with messages that are no help. */
    private static <T> T parse(Callable<@Nullable T> parser) {
        T parsed;
        try {
            parsed = parser.call();
        } catch (Exception e) {
            throw new OperationFailure("it is damaged", e);
        }
        if (parsed == null) {
            throw new OperationFailure("it is not in PEM format");
        }
        return parsed;
    }
}
