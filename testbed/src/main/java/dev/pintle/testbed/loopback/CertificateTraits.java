package dev.pintle.testbed.loopback;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.GeneralSubtree;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.NameConstraints;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509v1CertificateBuilder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Describes a certificate in words that spaces separate, as in {@code ca depth=0 permit=.example.test}. Of two words with
 * one name, the later counts.
 *
 * <ul>
 *   <li>{@code ca}, {@code ca=false} or {@code ca=absent}, and {@code depth=N}: the basic constraints
 *   <li>{@code names=}, {@code permit=} and {@code exclude=}: host names, addresses and blocks, between commas
 *   <li>{@code usage=sign,encipher,certs} and {@code purpose=server,client,any}: the key usage, plain and extended
 *   <li>{@code key=RSA-2048} and {@code signature=SHA1withECDSA}: the JDK's and Bouncy Castle's names
 *   <li>{@code id=} and {@code issuer-id=}: the key identifiers
 *   <li>{@code expired}, {@code future}, {@code v1}, {@code serial=N} and {@code unknown-critical}
 * </ul>
 */
final class CertificateTraits {
    private static final Duration VALIDITY = Duration.ofDays(2);
    private static final Map<String, Integer> NAME_KINDS = Map.of(
            "dns",
            GeneralName.dNSName,
            "uri",
            GeneralName.uniformResourceIdentifier,
            "email",
            GeneralName.rfc822Name,
            "subject",
            GeneralName.directoryName);
    private static final Map<String, Integer> USAGES = Map.of(
            "sign", KeyUsage.digitalSignature, "encipher", KeyUsage.keyEncipherment, "certs", KeyUsage.keyCertSign);
    private static final Map<String, KeyPurposeId> PURPOSES = Map.of(
            "server",
            KeyPurposeId.id_kp_serverAuth,
            "client",
            KeyPurposeId.id_kp_clientAuth,
            "any",
            KeyPurposeId.anyExtendedKeyUsage);

    private final Map<String, String> traits = new HashMap<>();

    CertificateTraits(String words) {
        for (String word : words.split(" ", -1)) {
            traits.put(word.replaceFirst("=.*", ""), word.replaceFirst("[^=]*=?", ""));
        }
    }

    KeyPair newKeys() {
        String[] algorithmAndSize = traits.getOrDefault("key", "EC-256").split("-", 2);
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithmAndSize[0]);
            if (algorithmAndSize.length > 1) {
                generator.initialize(Integer.parseInt(algorithmAndSize[1]));
            }
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    X509Certificate sign(@Nullable Identity issuer, String subject, KeyPair keys) {
        X500Name name = new X500Name(subject);
        X500Name issuerName = issuer == null
                ? name
                : X500Name.getInstance(
                        issuer.certificate().getSubjectX500Principal().getEncoded());
        BigInteger serial =
                has("serial") ? new BigInteger(traits.get("serial")) : new BigInteger(60, new SecureRandom());
        Instant middle =
                Clock.systemUTC().instant().plus(VALIDITY.multipliedBy(has("expired") ? -2 : has("future") ? 2 : 0));
        Date from = Date.from(middle.minus(VALIDITY));
        Date to = Date.from(middle.plus(VALIDITY));
        SubjectPublicKeyInfo key =
                SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded());
        try {
            ContentSigner signer = signer((issuer == null ? keys : issuer.keys()).getPrivate());
            return new JcaX509CertificateConverter()
                    .getCertificate(
                            has("v1")
                                    ? new X509v1CertificateBuilder(issuerName, serial, from, to, name, key)
                                            .build(signer)
                                    : extended(new X509v3CertificateBuilder(issuerName, serial, from, to, name, key))
                                            .build(signer));
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private ContentSigner signer(PrivateKey key) throws OperatorCreationException {
        String usual =
                Map.of("EC", "SHA256withECDSA", "RSA", "SHA256withRSA").getOrDefault(key.getAlgorithm(), "Ed25519");
        String algorithm = traits.getOrDefault("signature", usual);
        JcaContentSignerBuilder builder = new JcaContentSignerBuilder(algorithm);
        return (algorithm.endsWith("MGF1") ? builder.setProvider(new BouncyCastleProvider()) : builder).build(key);
    }

    private X509v3CertificateBuilder extended(X509v3CertificateBuilder draft) throws IOException {
        String ca = traits.getOrDefault("ca", "false");
        if (!ca.equals("absent")) {
            draft.addExtension(
                    Extension.basicConstraints,
                    true,
                    has("depth")
                            ? new BasicConstraints(Integer.parseInt(traits.get("depth")))
                            : new BasicConstraints(ca.isEmpty()));
        }
        if (list("names").findAny().isPresent()) {
            draft.addExtension(
                    Extension.subjectAlternativeName,
                    false,
                    new GeneralNames(names("names").toArray(GeneralName[]::new)));
        }
        if (has("usage")) {
            draft.addExtension(
                    Extension.keyUsage,
                    true,
                    new KeyUsage(list("usage").mapToInt(USAGES::get).sum()));
        }
        if (has("purpose")) {
            draft.addExtension(
                    Extension.extendedKeyUsage,
                    false,
                    new ExtendedKeyUsage(list("purpose").map(PURPOSES::get).toArray(KeyPurposeId[]::new)));
        }
        if (has("permit") || has("exclude")) {
            draft.addExtension(
                    Extension.nameConstraints, true, new NameConstraints(subtrees("permit"), subtrees("exclude")));
        }
        if (has("id")) {
            draft.addExtension(
                    Extension.subjectKeyIdentifier,
                    false,
                    new SubjectKeyIdentifier(traits.getOrDefault("id", "").getBytes(UTF_8)));
        }
        if (has("issuer-id")) {
            draft.addExtension(
                    Extension.authorityKeyIdentifier,
                    false,
                    new AuthorityKeyIdentifier(
                            traits.getOrDefault("issuer-id", "").getBytes(UTF_8)));
        }
        if (has("unknown-critical")) {
            draft.addExtension(new ASN1ObjectIdentifier("1.3.6.1.4.1.32473.1"), true, DERNull.INSTANCE);
        }
        return draft;
    }

    private GeneralSubtree @Nullable [] subtrees(String trait) {
        return has(trait) ? names(trait).map(GeneralSubtree::new).toArray(GeneralSubtree[]::new) : null;
    }

    /** A name may start with its kind, as in {@code dns:127.0.0.1}. Otherwise its looks decide. */
    private Stream<GeneralName> names(String trait) {
        return list(trait).map(name -> {
            String[] parts = name.split(":", 2);
            Integer kind = parts.length > 1 ? NAME_KINDS.get(parts[0]) : null;
            return kind != null
                    ? new GeneralName(kind, parts[1])
                    : new GeneralName(name.matches("[\\d./:]+") ? GeneralName.iPAddress : GeneralName.dNSName, name);
        });
    }

    private Stream<String> list(String trait) {
        return Stream.of(traits.getOrDefault(trait, "").split(",", -1)).filter(item -> !item.isEmpty());
    }

    private boolean has(String trait) {
        return traits.containsKey(trait);
    }
}
