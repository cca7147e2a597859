package dev.pintle.support.internal.tls;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertStore;
import java.security.cert.CertificateException;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which server certificates Go accepts. The JDK builds and validates the path, but its rules for TLS are not used. Unlike
 * them, Go ignores the key usage bits of the server's certificate, takes no name from the subject, refuses SHA-1, and holds
 * the root to its dates and constraints.
 */
final class CertificateRules {
    static final String UNKNOWN_AUTHORITY = "certificate signed by unknown authority";

    private static final List<String> SERVER_OR_ANY_USE = List.of("1.3.6.1.5.5.7.3.1", "2.5.29.37.0");
    private static final String NAME_CONSTRAINTS = "2.5.29.30";
    private static final int DNS_NAME = 2;
    private static final int IP_ADDRESS = 7;
    private static final int SIGNS_CERTIFICATES = 5;

    private CertificateRules() {}

    static CertificateException refusal(String reason) {
        return new CertificateException("tls: failed to verify certificate: x509: " + reason);
    }

    /** Fails unless the server's own certificate is current and is for the host. */
    static void checkLeaf(X509Certificate leaf, String host) throws CertificateException {
        if (!isCurrent(leaf)) {
            throw refusal(outOfDate(leaf));
        }
        Optional<InetAddress> ip = IpAddresses.parse(host);
        List<String> names = new ArrayList<>();
        for (List<?> entry : requireNonNullElse(leaf.getSubjectAlternativeNames(), List.<List<?>>of())) {
            String name = String.valueOf(entry.get(1));
            if (entry.get(0).equals(DNS_NAME) || entry.get(0).equals(IP_ADDRESS)) {
                names.add(name);
            }
            if (ip.isPresent()
                    ? entry.get(0).equals(IP_ADDRESS) && ip.equals(IpAddresses.parse(name))
                    : entry.get(0).equals(DNS_NAME) && covers(name, host)) {
                return;
            }
        }
        throw refusal(
                names.isEmpty()
                        ? "certificate relies on legacy Common Name field, use SANs instead"
                        : "certificate is valid for " + String.join(", ", names) + ", not " + host);
    }

    /** A star stands for the whole first label, and for nothing else. */
    private static boolean covers(String pattern, String host) {
        String name = host.replaceFirst("\\.$", "");
        return pattern.equalsIgnoreCase(name) || pattern.equalsIgnoreCase(name.replaceFirst("^[^.]+(?=\\.)", "*"));
    }

    /** Why the server's chain leads to none of the authorities. Empty if it does. */
    static Optional<String> faultOf(List<X509Certificate> chain, List<X509Certificate> authorities)
            throws CertificateException {
        if (authorities.contains(chain.get(0))) {
            return faultOfUse(chain.subList(0, 1));
        }
        Optional<String> fault = Optional.of(UNKNOWN_AUTHORITY);
        for (X509Certificate root : authorities) {
            if (fault.isPresent()
                    && chain.stream()
                            .anyMatch(each -> each.getIssuerX500Principal().equals(root.getSubjectX500Principal()))) {
                Optional<List<X509Certificate>> path = pathTo(root, chain);
                fault = path.isPresent() ? faultOfPath(path.get(), root) : fault;
            }
        }
        return fault.map(reason -> reason.equals(UNKNOWN_AUTHORITY)
                ? chain.stream()
                        .filter(each -> !isCurrent(each))
                        .findFirst()
                        .map(CertificateRules::outOfDate)
                        .orElse(reason)
                : reason);
    }

    /** The valid path from the server's certificate up to the root, without the root. */
    private static Optional<List<X509Certificate>> pathTo(X509Certificate root, List<X509Certificate> chain)
            throws CertificateException {
        try {
            X509CertSelector leaf = new X509CertSelector();
            leaf.setCertificate(chain.get(0));
            PKIXBuilderParameters parameters = new PKIXBuilderParameters(Set.of(new TrustAnchor(root, null)), leaf);
            parameters.setRevocationEnabled(false);
            parameters.setMaxPathLength(-1);
            parameters.setPolicyQualifiersRejected(false);
            parameters.addCertStore(CertStore.getInstance("Collection", new CollectionCertStoreParameters(chain)));
            return Optional.of(
                    CertPathBuilder.getInstance("PKIX").build(parameters).getCertPath().getCertificates().stream()
                            .map(X509Certificate.class::cast)
                            .toList());
        } catch (CertPathBuilderException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new CertificateException("this Java runtime cannot check certificates: " + e.getMessage(), e);
        }
    }

    private static Optional<String> faultOfPath(List<X509Certificate> path, X509Certificate root)
            throws CertificateException {
        boolean[] usage = root.getKeyUsage();
        if (!isCurrent(root)) {
            return Optional.of(outOfDate(root));
        } else if ((root.getVersion() == 3 && root.getBasicConstraints() < 0)
                || (usage != null && !usage[SIGNS_CERTIFICATES])) {
            return Optional.of(UNKNOWN_AUTHORITY + ": the parent certificate cannot sign this kind of certificate");
        } else if (root.getBasicConstraints() >= 0 && path.size() - 1 > root.getBasicConstraints()) {
            return Optional.of("too many intermediates for path length constraint");
        } else if (path.stream()
                .anyMatch(each -> each.getSigAlgName().matches("(?i)(SHA1|SHA224|MD\\d)with.*|.*withDSA"))) {
            return Optional.of(UNKNOWN_AUTHORITY + ": insecure algorithm in a signature, such as SHA-1");
        } else if (!isWithinConstraints(path.get(0), root)) {
            return Optional.of("a root or intermediate certificate is not authorized to sign for this name");
        }
        return faultOfUse(Stream.concat(path.stream(), Stream.of(root)).toList());
    }

    /** An authority's extended key usage limits all that it signs. */
    private static Optional<String> faultOfUse(List<X509Certificate> certificates) throws CertificateException {
        for (X509Certificate certificate : certificates) {
            List<String> uses = certificate.getExtendedKeyUsage();
            if (uses != null && Collections.disjoint(uses, SERVER_OR_ANY_USE)) {
                return Optional.of("certificate specifies an incompatible key usage");
            }
        }
        return Optional.empty();
    }

    private static boolean isWithinConstraints(X509Certificate leaf, X509Certificate root) {
        byte[] wrapped = root.getExtensionValue(NAME_CONSTRAINTS);
        if (wrapped == null) {
            return true;
        }
        try {
            // The extension comes inside an octet string, whose length takes one byte or says how many more it takes.
            X509CertSelector constrained = new X509CertSelector();
            constrained.setNameConstraints(
                    Arrays.copyOfRange(wrapped, wrapped[1] < 0 ? 2 + (wrapped[1] & 0x7F) : 2, wrapped.length));
            return constrained.match(leaf);
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isCurrent(X509Certificate certificate) {
        try {
            certificate.checkValidity();
            return true;
        } catch (CertificateException e) {
            return false;
        }
    }

    private static String outOfDate(X509Certificate certificate) {
        return "certificate has expired or is not yet valid: " + certificate.getSubjectX500Principal()
                + " is valid from " + certificate.getNotBefore().toInstant() + " to "
                + certificate.getNotAfter().toInstant();
    }
}
