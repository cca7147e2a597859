package dev.pintle.sigstore.internal.keyless;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.report.OperationFailure;
import java.security.cert.X509Certificate;
import java.util.Optional;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1String;
import org.bouncycastle.asn1.ASN1UTF8String;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.OtherName;

/** Whom a certificate is for, and which OpenID Connect provider said so. */
public record CertificateIdentity(String identity, String issuer) {
    private static final String USER_NAME = "1.3.6.1.4.1.57264.1.7";
    private static final String ISSUER = "1.3.6.1.4.1.57264.1.8";
    private static final String OLD_ISSUER = "1.3.6.1.4.1.57264.1.1";

    static CertificateIdentity of(X509Certificate certificate) {
        return new CertificateIdentity(identity(certificate), issuer(certificate));
    }

    private static String identity(X509Certificate certificate) {
        GeneralName[] names = extension(certificate, Extension.subjectAlternativeName.getId())
                .map(der -> GeneralNames.getInstance(der).getNames())
                .orElse(new GeneralName[0]);
        Check.require(names.length == 1, "it has " + names.length + " names, not one");
        if (names[0].getName() instanceof ASN1String mailOrUri) {
            return mailOrUri.getString();
        }
        OtherName other = OtherName.getInstance(names[0].getName());
        Check.require(other.getTypeID().getId().equals(USER_NAME), "its name is of an unknown kind");
        return ASN1UTF8String.getInstance(other.getValue()).getString();
    }

    private static String issuer(X509Certificate certificate) {
        return extension(certificate, ISSUER)
                .map(der -> ASN1UTF8String.getInstance(der).getString())
                .or(() -> extension(certificate, OLD_ISSUER).map(raw -> new String(raw, UTF_8)))
                .orElseThrow(() -> new OperationFailure("it has no issuer"));
    }

    private static Optional<byte[]> extension(X509Certificate certificate, String id) {
        return Optional.ofNullable(certificate.getExtensionValue(id))
                .map(der -> ASN1OctetString.getInstance(der).getOctets());
    }
}
