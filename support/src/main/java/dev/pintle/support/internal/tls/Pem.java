package dev.pintle.support.internal.tls;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads certificates and private keys with the JDK alone, which is ready far sooner than Bouncy Castle or a key store.
 */
final class Pem {
    private record Block(String type, String body) {
        byte[] der() {
            return Base64.getMimeDecoder().decode(body);
        }
    }

    /** A block that is cut off does not take the next one with it. */
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----((?:[^-]++|-(?!----))*+)-----END \\1-----");

    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final String VERSION_ZERO = "\2\1\0";

    private Pem() {}

    /** The certificates of a chain. Fails if there is none, or if any is malformed. */
    static List<X509Certificate> certificates(String pem) {
        return certificates(pem, false);
    }

    /** The certificates of a bundle. As in Go, one that is malformed is skipped. Fails if none is left. */
    static List<X509Certificate> authorities(String pem) {
        return certificates(pem, true);
    }

    private static List<X509Certificate> certificates(String pem, boolean skipsMalformed) {
        List<X509Certificate> certificates = new ArrayList<>();
        Exception malformed = null;
        for (Block block : blocks(pem)) {
            try {
                if (block.type().equals("CERTIFICATE")) {
                    certificates.add((X509Certificate) CertificateFactory.getInstance("X.509")
                            .generateCertificate(new ByteArrayInputStream(block.der())));
                }
            } catch (CertificateException | IllegalArgumentException e) {
                malformed = e;
            }
        }
        if (malformed != null && (!skipsMalformed || certificates.isEmpty())) {
            throw new OperationFailure("x509: malformed certificate", malformed);
        } else if (certificates.isEmpty()) {
            throw new OperationFailure("unable to parse bytes as PEM block: there is no CERTIFICATE in them");
        }
        return certificates;
    }

    /** The key may be in PKCS #8, PKCS #1 or SEC 1. Its public half says what type it must be. */
    static PrivateKey privateKey(String pem, PublicKey publicHalf) {
        Block block = blocks(pem).stream()
                .filter(candidate -> candidate.type().endsWith("PRIVATE KEY"))
                .findFirst()
                .orElseThrow(() -> new OperationFailure("tls: failed to find any PEM data in key input"));
        if (block.type().startsWith("ENCRYPTED") || block.body().contains("Proc-Type:")) {
            throw new OperationFailure("tls: failed to parse private key: it is encrypted");
        }
        try {
            byte[] pkcs8 = block.type().equals("PRIVATE KEY") ? block.der() : toPkcs8(block.der(), publicHalf);
            return KeyFactory.getInstance(publicHalf.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new OperationFailure(
                    "tls: failed to parse private key: it is damaged, or is not of the certificate's type, "
                            + publicHalf.getAlgorithm(),
                    e);
        }
    }

    private static List<Block> blocks(String pem) {
        List<Block> blocks = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(pem); block.find(); ) {
            blocks.add(new Block(block.group(1), block.group(2)));
        }
        return blocks;
    }

    /** The JDK reads only PKCS #8, which is either older form behind the algorithm that the public key starts with. */
    private static byte[] toPkcs8(byte[] key, PublicKey publicHalf) {
        String publicKey = GoString.of(publicHalf.getEncoded());
        int start = publicKey.charAt(1) < 0x80 ? 2 : 2 + (publicKey.charAt(1) & 0x7F);
        String algorithm = publicKey.substring(start, start + 2 + publicKey.charAt(start + 1));
        return GoString.bytes(der(SEQUENCE, VERSION_ZERO + algorithm + der(OCTET_STRING, GoString.of(key))));
    }

    private static String der(int tag, String content) {
        int size = content.length();
        String length = size < 0x80 ? "" : size < 0x100 ? "\201" : "\202" + (char) (size >> 8);
        return (char) tag + length + (char) (size & 0xFF) + content;
    }
}
