package dev.pintle.gotemplate.internal.sprig;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.sprig.CertificatePair.CertificateRequest;
import dev.pintle.gotemplate.internal.sprig.CertificatePair.Pem;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.value.GoError;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.ASN1PrintableString;
import org.bouncycastle.asn1.ASN1Sequence;
import org.bouncycastle.asn1.ASN1TaggedObject;
import org.bouncycastle.asn1.BERTags;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERPrintableString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.DERTaggedObject;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.Extensions;
import org.bouncycastle.asn1.x509.ExtensionsGenerator;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;
import org.jspecify.annotations.Nullable;

/**
 * Issues X.509 certificates with the fields and extensions that Sprig's have. It works on the ASN.1 itself, because
 * Bouncy Castle's certificate classes refuse the empty issuer that an empty common name gives.
 */
final class Certificates {
    private record Issuer(
            X500Name name,
            SubjectPublicKeyInfo publicKey,
            @Nullable SubjectKeyIdentifier keyId) {}

    private static final long VERSION_3 = 2;
    private static final int EXTENSIONS_TAG = 3;

    private Certificates() {}

    static Pem fromBase64(String certificate, String key) {
        String certificatePem = decode(certificate, "certificate");
        String keyPem = decode(key, "private key");
        parse(certificatePem);
        return new Pem(certificatePem, keyPem, PrivateKeys.parse(keyPem, "error parsing private key"));
    }

    private static String decode(String base64, String what) {
        try {
            return BaseCodecs.decode64(base64);
        } catch (GoError e) {
            throw new GoError("unable to decode base64 " + what, e);
        }
    }

    /** Issues the certificate. With no key it makes one, and with no issuer the certificate signs itself. */
    static Pem issue(
            CertificateRequest subject, Instant now, Host host, @Nullable String keyPem, @Nullable Pem issuer) {
        try {
            AsymmetricKeyParameter key =
                    keyPem == null ? RsaKeys.generate(2048, host) : PrivateKeys.parse(keyPem, "parsing private key");
            SubjectPublicKeyInfo publicKey = PrivateKeys.publicKey(key);
            X500Name name = name(GoString.text(subject.commonName()));
            Issuer parent = issuer == null ? new Issuer(name, publicKey, null) : parse(issuer.certificate());
            AsymmetricKeyParameter signingKey = issuer == null ? key : issuer.parsedKey();
            if (!parent.publicKey().equals(PrivateKeys.publicKey(signingKey))) {
                throw new GoError(
                        "error creating certificate: x509: provided PrivateKey doesn't match parent's PublicKey");
            }
            CertificateSigner signer = CertificateSigner.of(signingKey);
            DERSequence body = sequence(
                    new DERTaggedObject(0, new ASN1Integer(VERSION_3)),
                    new ASN1Integer(new BigInteger(128, host.random())),
                    signer.algorithm(),
                    parent.name(),
                    sequence(time(now), time(now.plusNanos(subject.days() * 24 * Durations.HOUR))),
                    name,
                    publicKey,
                    new DERTaggedObject(
                            EXTENSIONS_TAG,
                            extensions(subject, publicKey, parent.name().equals(name) ? null : parent.keyId())));
            DERSequence certificate = sequence(
                    body, signer.algorithm(), new DERBitString(signer.sign(body.getEncoded(ASN1Encoding.DER))));
            return new Pem(
                    PrivateKeys.pem("CERTIFICATE", certificate.getEncoded(ASN1Encoding.DER)),
                    PrivateKeys.toPem(key),
                    key);
        } catch (IOException | CryptoException | IllegalArgumentException e) {
            throw new GoError("error creating certificate: " + GoString.of(String.valueOf(e.getMessage())), e);
        }
    }

    private static DERSequence sequence(ASN1Encodable... parts) {
        return new DERSequence(parts);
    }

    /** RFC 5280, 4.1.2.5. Bouncy Castle's own way would load the data of a locale, which takes longer than signing. */
    private static ASN1Primitive time(Instant instant) throws IOException {
        OffsetDateTime time = instant.atOffset(ZoneOffset.UTC);
        boolean hasShortYear = time.getYear() >= 1950 && time.getYear() < 2050;
        byte[] digits = DateTimeFormatter.ofPattern(hasShortYear ? "uuMMddHHmmss'Z'" : "uuuuMMddHHmmss'Z'", Locale.ROOT)
                .format(time)
                .getBytes(US_ASCII);
        return ASN1Primitive.fromByteArray(ByteBuffer.allocate(2 + digits.length)
                .put((byte) (hasShortYear ? BERTags.UTC_TIME : BERTags.GENERALIZED_TIME))
                .put((byte) digits.length)
                .put(digits)
                .array());
    }

    private static Extensions extensions(
            CertificateRequest subject, SubjectPublicKeyInfo publicKey, @Nullable SubjectKeyIdentifier parentId)
            throws IOException {
        ExtensionsGenerator builder = new ExtensionsGenerator();
        int usage = KeyUsage.digitalSignature
                | KeyUsage.keyEncipherment
                | (subject.isAuthority() ? KeyUsage.keyCertSign : 0);
        builder.addExtension(Extension.keyUsage, true, new KeyUsage(usage));
        builder.addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(new KeyPurposeId[] {
            KeyPurposeId.id_kp_serverAuth, KeyPurposeId.id_kp_clientAuth
        }));
        builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(subject.isAuthority()));
        if (subject.isAuthority()) {
            builder.addExtension(Extension.subjectKeyIdentifier, false, keyId(publicKey));
        }
        if (parentId != null) {
            builder.addExtension(
                    Extension.authorityKeyIdentifier, false, new AuthorityKeyIdentifier(parentId.getKeyIdentifier()));
        }
        GeneralName[] alternatives = Stream.concat(
                        subject.dnsNames().stream().map(Certificates::dnsName),
                        subject.ips().stream().map(Certificates::ip))
                .toArray(GeneralName[]::new);
        if (alternatives.length > 0) {
            builder.addExtension(
                    Extension.subjectAlternativeName, subject.commonName().isEmpty(), new GeneralNames(alternatives));
        }
        return builder.generate();
    }

    private static X500Name name(String commonName) {
        if (commonName.isEmpty()) {
            return new X500Name(new RDN[0]);
        }
        boolean printable = ASN1PrintableString.isPrintableString(commonName);
        return new X500Name(new RDN[] {
            new RDN(BCStyle.CN, printable ? new DERPrintableString(commonName) : new DERUTF8String(commonName))
        });
    }

    private static GeneralName dnsName(String name) {
        if (!GoString.isAscii(name)) {
            throw new GoError(
                    "error creating certificate: x509: " + Quoting.quote(name) + " cannot be encoded as an IA5String");
        }
        return new GeneralName(GeneralName.dNSName, name);
    }

    private static GeneralName ip(String address) {
        if (!IpAddresses.isVersion4(address) && !IpAddresses.isVersion6(address)) {
            throw new GoError("error parsing ip: " + address);
        }
        return new GeneralName(GeneralName.iPAddress, address);
    }

    /** RFC 5280, 4.2.1.2: the SHA-1 digest of the key's bits. */
    private static SubjectKeyIdentifier keyId(SubjectPublicKeyInfo publicKey) {
        try {
            return new SubjectKeyIdentifier(MessageDigest.getInstance("SHA-1")
                    .digest(publicKey.getPublicKeyData().getBytes()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-1", e);
        }
    }

    private static Issuer parse(String pem) {
        try (PemReader reader = new PemReader(new StringReader(pem))) {
            PemObject block = reader.readPemObject();
            if (block == null) {
                throw new GoError("unable to decode certificate");
            }
            ASN1Sequence body = ASN1Sequence.getInstance(
                    ASN1Sequence.getInstance(block.getContent()).getObjectAt(0));
            int subjectIndex = body.getObjectAt(0) instanceof ASN1TaggedObject ? 5 : 4;
            Extensions extensions = body.getObjectAt(body.size() - 1) instanceof ASN1TaggedObject last
                            && last.hasContextTag(EXTENSIONS_TAG)
                    ? Extensions.getInstance(last, true)
                    : null;
            return new Issuer(
                    X500Name.getInstance(body.getObjectAt(subjectIndex)),
                    SubjectPublicKeyInfo.getInstance(body.getObjectAt(subjectIndex + 1)),
                    SubjectKeyIdentifier.fromExtensions(extensions));
        } catch (IOException | IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            throw new GoError("error parsing certificate: the PEM block is damaged", e);
        }
    }
}
