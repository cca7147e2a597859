package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.Kind;
import dev.pintle.gotemplate.internal.value.Struct;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.bouncycastle.crypto.params.AsymmetricKeyParameter;
import org.jspecify.annotations.Nullable;

/**
 * A certificate and its private key, both as PEM. A new pair is made when it is first read: an RSA key takes longer than
 * all the rest of a render, and many charts ask for one that they use only when the user gives none.
 */
final class CertificatePair implements Struct {
    static final GoType TYPE = GoType.of("sprig.certificate", Kind.STRUCT);

    /** @param parsedKey what {@code key} holds, so that signing with it need not read and check it again */
    record Pem(String certificate, String key, AsymmetricKeyParameter parsedKey) {}

    private final Supplier<Pem> maker;
    private final boolean isGenerated;
    private @Nullable Pem made;

    /** @param maker must not fail, since no error could name the call that asked for the pair */
    CertificatePair(Supplier<Pem> maker) {
        this.maker = maker;
        this.isGenerated = true;
    }

    CertificatePair(Pem pem) {
        this.maker = () -> pem;
        this.isGenerated = false;
    }

    /** Whether it owes nothing to a key or certificate of the user's. */
    boolean isGenerated() {
        return isGenerated;
    }

    Pem pem() {
        if (made == null) {
            made = maker.get();
        }
        return made;
    }

    @Override
    public GoType type() {
        return TYPE;
    }

    @Override
    public List<Field> fields() {
        return List.of(new Field("Cert", pem().certificate()), new Field("Key", pem().key()));
    }

    /** What a template asks of a certificate. Nothing here needs Bouncy Castle until the certificate is made. */
    record CertificateRequest(
            String commonName, List<String> ips, List<String> dnsNames, long days, boolean isAuthority) {
        /** Issues the certificate. With no key it makes one, and with no issuer the certificate signs itself. */
        CertificatePair place(Host host, @Nullable String keyPem, @Nullable CertificatePair issuer) {
            Instant now = host.clock().instant();
            Supplier<CertificatePair.Pem> maker =
                    () -> Certificates.issue(this, now, host, keyPem, issuer == null ? null : issuer.pem());
            // What the user gave can be at fault, and that must show at this call.
            boolean isSure = keyPem == null && (issuer == null || issuer.isGenerated()) && hasValidNames();
            return isSure ? new CertificatePair(maker) : new CertificatePair(maker.get());
        }

        private boolean hasValidNames() {
            return dnsNames.stream().allMatch(GoString::isAscii)
                    && ips.stream().allMatch(ip -> IpAddresses.isVersion4(ip) || IpAddresses.isVersion6(ip));
        }
    }
}
