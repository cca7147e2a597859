package dev.pintle.support.internal.tls;

import static dev.pintle.support.internal.tls.PermittedNames.DNS_NAME;
import static dev.pintle.support.internal.tls.PermittedNames.IP_ADDRESS;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.security.AlgorithmParameters;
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
import java.security.spec.PSSParameterSpec;
import java.util.ArrayList;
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
    static boolean covers(String pattern, String host) {
        String name = host.replaceFirst("\\.$", "");
        return pattern.equalsIgnoreCase(host)
                || pattern.equalsIgnoreCase(name)
                || pattern.equalsIgnoreCase(name.replaceFirst("^[^.]+(?=\\.)", "*"));
    }

    /** Why the server's chain leads to none of the authorities. Empty if it does. */
    static Optional<String> faultOf(List<X509Certificate> chain, List<X509Certificate> authorities)
            throws CertificateException {
        if (chain.stream().anyMatch(CertificateRules::hasNegativeSerial)) {
            return Optional.of("negative serial number");
        } else if (authorities.contains(chain.get(0))) {
            return faultOfUse(chain.subList(0, 1));
        }
        Optional<String> fault = Optional.of(UNKNOWN_AUTHORITY);
        for (X509Certificate root : authorities) {
            if (fault.isPresent()
                    && !hasNegativeSerial(root)
                    && chain.stream()
                            .anyMatch(each -> each.getIssuerX500Principal().equals(root.getSubjectX500Principal()))) {
                Optional<List<X509Certificate>> path = pathTo(root, chain);
                fault = path.isPresent() ? faultOfPath(path.get(), root) : fault;
            }
        }
        return fault.map(reason -> reason.equals(UNKNOWN_AUTHORITY) ? whyNoPath(chain) : reason);
    }

    private static String whyNoPath(List<X509Certificate> chain) {
        for (X509Certificate certificate : chain) {
            if (!isCurrent(certificate)) {
                return outOfDate(certificate);
            } else if (!hasAcceptedSignature(certificate)) {
                return UNKNOWN_AUTHORITY + ": " + certificate.getSubjectX500Principal()
                        + " is signed with the insecure or unsupported algorithm " + certificate.getSigAlgName();
            }
        }
        return UNKNOWN_AUTHORITY;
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
            List<X509Certificate> usable = chain.stream()
                    .filter(CertificateRules::hasAcceptedSignature)
                    .toList();
            if (!usable.contains(chain.get(0))) {
                return Optional.empty();
            }
            parameters.addCertStore(CertStore.getInstance("Collection", new CollectionCertStoreParameters(usable)));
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
        }
        List<X509Certificate> whole =
                Stream.concat(path.stream(), Stream.of(root)).toList();
        for (int i = 1; i < whole.size(); i++) {
            if (!PermittedNames.allows(whole.get(i), whole.subList(0, i))) {
                return Optional.of("a root or intermediate certificate is not authorized to sign for this name");
            }
        }
        return faultOfUse(whole);
    }

    /** An authority's extended key usage limits all that it signs. */
    private static Optional<String> faultOfUse(List<X509Certificate> certificates) throws CertificateException {
        for (X509Certificate certificate : certificates) {
            List<String> uses = certificate.getExtendedKeyUsage();
            if (certificate.hasUnsupportedCriticalExtension()) {
                return Optional.of("unhandled critical extension");
            } else if (uses != null && Collections.disjoint(uses, SERVER_OR_ANY_USE)) {
                return Optional.of("certificate specifies an incompatible key usage");
            }
        }
        return Optional.empty();
    }

    /** With RSA-PSS, Go also wants a salt as long as the hash. */
    private static boolean hasAcceptedSignature(X509Certificate certificate) {
        if (!certificate.getSigAlgName().equals("RSASSA-PSS")) {
            return certificate.getSigAlgName().matches("SHA(256|384|512)with(RSA|ECDSA)|Ed25519");
        }
        try {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance("RSASSA-PSS");
            parameters.init(requireNonNullElse(certificate.getSigAlgParams(), new byte[0]));
            PSSParameterSpec pss = parameters.getParameterSpec(PSSParameterSpec.class);
            return pss.getSaltLength() >= 32 && pss.getDigestAlgorithm().equals("SHA-" + pss.getSaltLength() * 8);
        } catch (GeneralSecurityException | IOException e) {
            return false;
        }
    }

    /** Go cannot even parse such a certificate. */
    private static boolean hasNegativeSerial(X509Certificate certificate) {
        return certificate.getSerialNumber().signum() < 0;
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
