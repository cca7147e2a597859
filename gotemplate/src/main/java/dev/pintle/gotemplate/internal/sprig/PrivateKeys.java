package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.value.GoError;
import java.io.IOException;
import java.io.StringReader;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.crypto.generators.ECKeyPairGenerator;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.ECKeyGenerationParameters;
import org.bouncycastle.crypto.params.ECNamedDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.RSAKeyParameters;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;
import org.bouncycastle.crypto.util.PrivateKeyFactory;
import org.bouncycastle.crypto.util.PrivateKeyInfoFactory;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.openssl.MiscPEMGenerator;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.util.io.pem.PemObject;

/** Makes, reads and writes private keys, in the PEM forms that Sprig uses. */
final class PrivateKeys {
    private static final int LARGEST_CURVE_BITS = 521;

    private PrivateKeys() {}

    static String generatePem(Host host, String type) {
        SecureRandom random = host.random();
        try {
            return switch (type) {
                case "", "rsa" -> toPem(RsaKeys.generate(4096, host));
                case "dsa" -> toPem(generateDsa(random));
                case "ecdsa" -> toPem(generateP256(random));
                case "ed25519" -> toPem(new Ed25519PrivateKeyParameters(random));
                default -> "Unknown type " + type;
            };
        } catch (IOException e) {
            throw new GoError("failed to generate private key: " + e.getMessage(), e);
        }
    }

    private static AsymmetricKeyParameter generateDsa(SecureRandom random) throws IOException {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("DSA");
            generator.initialize(2048, random);
            return PrivateKeyFactory.createKey(
                    generator.generateKeyPair().getPrivate().getEncoded());
        } catch (NoSuchAlgorithmException e) {
            throw new GoError("this Java runtime has no DSA", e);
        }
    }

    /** The JDK's encoding leaves out the curve and the public point, and Go cannot read such a key. */
    private static AsymmetricKeyParameter generateP256(SecureRandom random) {
        ECKeyPairGenerator generator = new ECKeyPairGenerator();
        generator.init(
                new ECKeyGenerationParameters(ECNamedDomainParameters.lookup(SECObjectIdentifiers.secp256r1), random));
        return generator.generateKeyPair().getPrivate();
    }

    static AsymmetricKeyParameter parse(String pem, String failure) {
        try {
            return usable(PrivateKeyFactory.createKey(PemKeyReader.read(pem, failure)), failure);
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw new GoError(failure + ": the PEM block is damaged", e);
        }
    }

    /** Nothing can interrupt a signature, and with numbers of any length it can take hours. */
    private static AsymmetricKeyParameter usable(AsymmetricKeyParameter key, String failure) {
        boolean isOversized = key instanceof RSAPrivateCrtKeyParameters rsa
                ? Stream.of(rsa.getPublicExponent(), rsa.getP(), rsa.getQ(), rsa.getDP(), rsa.getDQ(), rsa.getQInv())
                        .anyMatch(part -> part.bitLength() > rsa.getModulus().bitLength())
                : key instanceof ECPrivateKeyParameters ec
                        && Math.max(
                                        ec.getParameters().getCurve().getFieldSize(),
                                        ec.getParameters().getN().bitLength())
                                > LARGEST_CURVE_BITS;
        if (isOversized) {
            throw new GoError(failure + ": the key's numbers are too large");
        }
        return key;
    }

    static SubjectPublicKeyInfo publicKey(AsymmetricKeyParameter key) throws IOException {
        AsymmetricKeyParameter publicKey;
        if (key instanceof RSAPrivateCrtKeyParameters rsa) {
            // The modulus was checked with the private key.
            publicKey = new RSAKeyParameters(false, rsa.getModulus(), rsa.getPublicExponent(), true);
        } else if (key instanceof ECPrivateKeyParameters ec) {
            publicKey = new ECPublicKeyParameters(ec.getParameters().getG().multiply(ec.getD()), ec.getParameters());
        } else if (key instanceof Ed25519PrivateKeyParameters edwards) {
            publicKey = edwards.generatePublicKey();
        } else {
            throw new GoError("error creating certificate: the key must be RSA, ECDSA or Ed25519");
        }
        return SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(publicKey);
    }

    static String toPem(AsymmetricKeyParameter key) throws IOException {
        PrivateKeyInfo info = PrivateKeyInfoFactory.createPrivateKeyInfo(key);
        if (key instanceof Ed25519PrivateKeyParameters edwards) {
            // Without the public half, which OpenSSL before 3.5 refuses to read.
            info = new PrivateKeyInfo(info.getPrivateKeyAlgorithm(), new DEROctetString(edwards.getEncoded()));
            return pem("PRIVATE KEY", info.getEncoded(ASN1Encoding.DER));
        }
        if (key instanceof RSAPrivateCrtKeyParameters) {
            return pem("RSA PRIVATE KEY", info.getPrivateKey().getOctets());
        }
        PemObject object = new MiscPEMGenerator(info).generate();
        return pem(object.getType(), object.getContent());
    }

    /** With line feeds on every system. */
    static String pem(String type, byte[] der) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + type + "-----\n" + body + "\n-----END " + type + "-----\n";
    }

    /** A class of its own, so that making a key opens no signed jar: see {@link CertificateSigner}. */
    private static final class PemKeyReader {
        private PemKeyReader() {}

        static PrivateKeyInfo read(String pem, String failure) throws IOException {
            try (PEMParser parser = new PEMParser(new StringReader(pem))) {
                Object parsed = parser.readObject();
                if (parsed instanceof PEMKeyPair pair) {
                    return pair.getPrivateKeyInfo();
                } else if (parsed instanceof PrivateKeyInfo info) {
                    return info;
                }
                throw new GoError(failure + ": "
                        + (parsed == null ? "no PEM data in input" : "no private key data in PEM block"));
            }
        }
    }
}
