package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.function.Host;
import dev.pintle.gotemplate.internal.text.GoString;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a template asks of a certificate. Nothing here needs Bouncy Castle until the certificate is made. */
record CertificateOrder(String commonName, List<String> ips, List<String> dnsNames, long days, boolean isAuthority) {
    /** With no key, it makes one. With no issuer, the certificate signs itself. */
    CertificatePair place(Host host, @Nullable String keyPem, @Nullable CertificatePair issuer) {
        Instant now = host.clock().instant();
        Supplier<CertificatePair.Pem> maker =
                () -> Certificates.issue(this, now, host.random(), keyPem, issuer == null ? null : issuer.pem());
        // What the user gave can be at fault, and that must show at this call.
        boolean isSure = keyPem == null && (issuer == null || issuer.isGenerated()) && hasValidNames();
        return isSure ? new CertificatePair(maker) : new CertificatePair(maker.get());
    }

    private boolean hasValidNames() {
        return dnsNames.stream().allMatch(GoString::isAscii)
                && ips.stream().allMatch(ip -> IpAddresses.isVersion4(ip) || IpAddresses.isVersion6(ip));
    }
}
