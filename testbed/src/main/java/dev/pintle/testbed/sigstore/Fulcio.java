package dev.pintle.testbed.sigstore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.testbed.hosting.WebServer.Answer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DEROctetString;
import org.bouncycastle.asn1.DERUTF8String;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import tools.jackson.databind.JsonNode;

/** A root and an intermediate authority that certify a token's subject for ten minutes, with an embedded SCT. */
final class Fulcio {
    private static final ASN1ObjectIdentifier ISSUER = new ASN1ObjectIdentifier("1.3.6.1.4.1.57264.1.8");
    private static final ASN1ObjectIdentifier OLD_ISSUER = new ASN1ObjectIdentifier("1.3.6.1.4.1.57264.1.1");
    private static final ASN1ObjectIdentifier SCTS = new ASN1ObjectIdentifier("1.3.6.1.4.1.11129.2.4.2");
    private static final X500Name ROOT = new X500Name("O=testbed,CN=root");
    private static final X500Name INTERMEDIATE = new X500Name("O=testbed,CN=intermediate");

    final ServiceKey certificateLog = ServiceKey.generate();
    private final ServiceKey rootKey = ServiceKey.generate();
    private final ServiceKey key = ServiceKey.generate();
    private final AtomicLong serial = new AtomicLong();
    final List<byte[]> chain = List.of(authority(INTERMEDIATE, key), authority(ROOT, rootKey));

    /** Answers version 2 of the API, or version 1, which cosign uses for its older format. */
    Answer answer(JsonNode request, JsonNode claims) throws IOException {
        boolean isV2 = request.has("publicKeyRequest");
        String content = request.at(isV2 ? "/publicKeyRequest/publicKey/content" : "/publicKey/content")
                .asString();
        String proof = request.at(isV2 ? "/publicKeyRequest/proofOfPossession" : "/signedEmailAddress")
                .asString();
        String subject = claims.path(claims.has("email") ? "email" : "sub").asString();
        try {
            PublicKey holder = publicKey(isV2 ? content : new String(Bytes.decoded(content), UTF_8));
            Signature possession = Signature.getInstance("SHA256withECDSA");
            possession.initVerify(holder);
            possession.update(subject.getBytes(UTF_8));
            if (!possession.verify(Bytes.decoded(proof))) {
                return Answer.of(400, "no proof of possession");
            }
            List<String> pems = Stream.concat(
                            Stream.of(leaf(holder, subject, claims.path("iss").asString())), chain.stream())
                    .map(der -> Bytes.pem("CERTIFICATE", der))
                    .toList();
            return isV2
                    ? PrivateSigstore.json(
                            200, Map.of("signedCertificateEmbeddedSct", Map.of("chain", Map.of("certificates", pems))))
                    : Answer.of(201, String.join("", pems));
        } catch (GeneralSecurityException e) {
            return Answer.of(400, e.toString());
        }
    }

    /** Under the same root. */
    TimestampAuthority timestampAuthority() {
        ServiceKey own = ServiceKey.generate();
        try {
            X509v3CertificateBuilder certificate = start(
                            ROOT, new X500Name("CN=time"), own.pair().getPublic(), Duration.ofDays(2))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(
                            Extension.extendedKeyUsage, true, new ExtendedKeyUsage(KeyPurposeId.id_kp_timeStamping));
            return new TimestampAuthority(
                    own, List.of(sign(certificate, rootKey).getEncoded(), chain.get(1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static PublicKey publicKey(String pem) throws GeneralSecurityException {
        return KeyFactory.getInstance("EC")
                .generatePublic(new X509EncodedKeySpec(Bytes.decoded(pem.replaceAll("-----[A-Z ]+-----", ""))));
    }

    private byte[] leaf(PublicKey holder, String subject, String issuer) throws IOException {
        int kind = subject.startsWith("https:") ? GeneralName.uniformResourceIdentifier : GeneralName.rfc822Name;
        X509v3CertificateBuilder certificate = start(INTERMEDIATE, new X500Name(""), holder, Duration.ofMinutes(5))
                .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_codeSigning))
                .addExtension(Extension.subjectAlternativeName, true, new GeneralNames(new GeneralName(kind, subject)))
                .addExtension(OLD_ISSUER, false, issuer.getBytes(UTF_8))
                .addExtension(ISSUER, false, new DERUTF8String(issuer));
        byte[] unstamped =
                sign(certificate, key).toASN1Structure().getTBSCertificate().getEncoded();
        return sign(certificate.addExtension(SCTS, false, new DEROctetString(timestamps(unstamped))), key)
                .getEncoded();
    }

    /** RFC 6962, sections 3.2 and 3.3. */
    private byte[] timestamps(byte[] certificate) {
        byte[] time = Bytes.number(Clock.systemUTC().millis(), 8);
        byte[] noExtensions = new byte[2];
        byte[] signature = certificateLog.sign(Bytes.join(
                new byte[2], time, Bytes.number(1, 2), key.id(), Bytes.withLength(certificate, 3), noExtensions));
        byte[] stamp = Bytes.join(
                new byte[1],
                certificateLog.id(),
                time,
                noExtensions,
                new byte[] {4, 3},
                Bytes.withLength(signature, 2));
        return Bytes.withLength(Bytes.withLength(stamp, 2), 2);
    }

    private byte[] authority(X500Name name, ServiceKey own) {
        try {
            return sign(
                            start(ROOT, name, own.pair().getPublic(), Duration.ofDays(2))
                                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign)),
                            rootKey)
                    .getEncoded();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private X509v3CertificateBuilder start(X500Name issuer, X500Name subject, PublicKey holder, Duration eachWay) {
        Instant now = Clock.systemUTC().instant();
        return new JcaX509v3CertificateBuilder(
                issuer,
                BigInteger.valueOf(serial.incrementAndGet()),
                Date.from(now.minus(eachWay)),
                Date.from(now.plus(eachWay)),
                subject,
                holder);
    }

    private static X509CertificateHolder sign(X509v3CertificateBuilder certificate, ServiceKey issuer) {
        try {
            return certificate.build(new JcaContentSignerBuilder("SHA256withECDSA")
                    .build(issuer.pair().getPrivate()));
        } catch (OperatorCreationException e) {
            throw new IllegalStateException(e);
        }
    }
}
