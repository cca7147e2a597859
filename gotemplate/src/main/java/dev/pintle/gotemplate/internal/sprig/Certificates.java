package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.value.GoError;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1PrintableString;
import org.bouncycastle.asn1.DERPrintableString;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x500.RDN;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.bc.BcX509ExtensionUtils;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.DefaultDigestAlgorithmIdentifierFinder;
import org.bouncycastle.operator.DefaultSignatureAlgorithmIdentifierFinder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.bc.BcECContentSignerBuilder;
import org.bouncycastle.operator.bc.BcEdECContentSignerBuilder;
import org.bouncycastle.operator.bc.BcRSAContentSignerBuilder;
import org.jspecify.annotations.Nullable;

/** Issues X.509 certificates with the fields and extensions that Sprig's have. */
final class Certificates {
    record Subject(String commonName, List<String> ips, List<String> dnsNames, long days, boolean isAuthority) {}

    private Certificates() {}

    static CertificatePair fromBase64(String certificate, String key) {
        CertificatePair pair = new CertificatePair(decode(certificate, "certificate"), decode(key, "private key"));
        parse(pair.certificate());
        PrivateKeys.parse(pair.key(), "error parsing private key");
        return pair;
    }

    private static String decode(String base64, String what) {
        try {
            return BaseCodecs.decode64(base64);
        } catch (GoError e) {
            throw new GoError("unable to decode base64 " + what, e);
        }
    }

    /** With no key, it makes one. With no issuer, the certificate signs itself. */
    static CertificatePair issue(
            Host host, Subject subject, @Nullable String keyPem, @Nullable CertificatePair issuer) {
        try {
            AsymmetricKeyParameter key = keyPem == null
                    ? PrivateKeys.generate("RSA", 2048, host.random())
                    : PrivateKeys.parse(keyPem, "parsing private key");
            X509CertificateHolder parent = issuer == null ? null : parse(issuer.certificate());
            AsymmetricKeyParameter signingKey =
                    issuer == null ? key : PrivateKeys.parse(issuer.key(), "error parsing private key");
            if (parent != null && !parent.getSubjectPublicKeyInfo().equals(PrivateKeys.publicKey(signingKey))) {
                throw new GoError(
                        "error creating certificate: x509: provided PrivateKey doesn't match parent's PublicKey");
            }
            X509CertificateHolder certificate =
                    unsigned(host, subject, PrivateKeys.publicKey(key), parent).build(signer(signingKey));
            return new CertificatePair(
                    PrivateKeys.pem("CERTIFICATE", certificate.getEncoded()), PrivateKeys.toPem(key));
        } catch (IOException | OperatorCreationException | IllegalArgumentException e) {
            throw new GoError("error creating certificate: " + GoString.of(String.valueOf(e.getMessage())), e);
        }
    }

    private static X509v3CertificateBuilder unsigned(
            Host host, Subject subject, SubjectPublicKeyInfo publicKey, @Nullable X509CertificateHolder parent)
            throws IOException {
        X500Name name = name(GoString.text(subject.commonName()));
        Instant now = host.clock().instant();
        X509v3CertificateBuilder builder = new X509v3CertificateBuilder(
                parent == null ? name : parent.getSubject(),
                new BigInteger(128, host.random()),
                Date.from(now),
                Date.from(now.plusNanos(subject.days() * 24 * Durations.HOUR)),
                Locale.ROOT,
                name,
                publicKey);
        int usage = KeyUsage.digitalSignature
                | KeyUsage.keyEncipherment
                | (subject.isAuthority() ? KeyUsage.keyCertSign : 0);
        builder.addExtension(Extension.keyUsage, true, new KeyUsage(usage));
        builder.addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(new KeyPurposeId[] {
            KeyPurposeId.id_kp_serverAuth, KeyPurposeId.id_kp_clientAuth
        }));
        builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(subject.isAuthority()));
        if (subject.isAuthority()) {
            builder.addExtension(
                    Extension.subjectKeyIdentifier,
                    false,
                    new BcX509ExtensionUtils().createSubjectKeyIdentifier(publicKey));
        }
        SubjectKeyIdentifier parentId = parent == null || parent.getSubject().equals(name)
                ? null
                : SubjectKeyIdentifier.fromExtensions(parent.getExtensions());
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
        return builder;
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

    private static ContentSigner signer(AsymmetricKeyParameter key) throws OperatorCreationException {
        DefaultSignatureAlgorithmIdentifierFinder algorithms = new DefaultSignatureAlgorithmIdentifierFinder();
        if (key instanceof Ed25519PrivateKeyParameters) {
            return new BcEdECContentSignerBuilder(algorithms.find("Ed25519")).build(key);
        }
        int curveBits = key instanceof ECPrivateKeyParameters ec
                ? ec.getParameters().getCurve().getFieldSize()
                : 0;
        AlgorithmIdentifier signature = algorithms.find(
                curveBits == 0 ? "SHA256withRSA" : "SHA" + Math.max(256, Math.min(curveBits, 512)) + "withECDSA");
        AlgorithmIdentifier digest = new DefaultDigestAlgorithmIdentifierFinder().find(signature);
        return (curveBits == 0
                        ? new BcRSAContentSignerBuilder(signature, digest)
                        : new BcECContentSignerBuilder(signature, digest))
                .build(key);
    }

    private static X509CertificateHolder parse(String pem) {
        try (PEMParser parser = new PEMParser(new StringReader(pem))) {
            if (parser.readObject() instanceof X509CertificateHolder certificate) {
                return certificate;
            }
            throw new GoError("unable to decode certificate");
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            throw new GoError("error parsing certificate: the PEM block is damaged", e);
        }
    }
}
