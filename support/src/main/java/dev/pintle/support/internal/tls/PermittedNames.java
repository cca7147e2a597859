package dev.pintle.support.internal.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An authority's name constraints, read as Go reads them. The JDK applies none of a root's, and lets a wildcard cover an
 * excluded name.
 */
final class PermittedNames {
    static final int DNS_NAME = 2;
    static final int IP_ADDRESS = 7;

    private static final String EXTENSION = "2.5.29.30";
    private static final int PERMITTED = 0;
    private static final int EXCLUDED = 1;
    private static final int EMAIL = 1;
    private static final int URI_NAME = 6;
    private static final List<Integer> KNOWN_KINDS = List.of(EMAIL, DNS_NAME, URI_NAME, IP_ADDRESS);

    /** A DER value, with the number of its tag. The content has one char for each byte. */
    private record Der(int tag, String content) {
        List<Der> children() {
            List<Der> children = new ArrayList<>();
            for (int at = 0; at < content.length(); ) {
                int first = content.charAt(at + 1);
                int start = at + 2 + (first < 0x80 ? 0 : first & 0x7F);
                int length = first < 0x80
                        ? first
                        : content.substring(at + 2, start).chars().reduce(0, (high, low) -> high << 8 | low);
                children.add(new Der(content.charAt(at) & 0x1F, content.substring(start, start + length)));
                at = start + length;
            }
            return children;
        }

        Der first() {
            return children().get(0);
        }
    }

    private PermittedNames() {}

    /** Whether the authority may vouch for every alternative name in the certificates below it. */
    static boolean allows(X509Certificate authority, List<X509Certificate> below) throws CertificateException {
        byte[] extension = authority.getExtensionValue(EXTENSION);
        if (extension == null) {
            return true;
        }
        List<Der> permitted = subtrees(extension, PERMITTED);
        List<Der> excluded = subtrees(extension, EXCLUDED);
        for (X509Certificate certificate : below) {
            for (List<?> entry : requireNonNullElse(certificate.getSubjectAlternativeNames(), List.<List<?>>of())) {
                if (KNOWN_KINDS.contains(entry.get(0))
                        && !allows(permitted, excluded, (Integer) entry.get(0), String.valueOf(entry.get(1)))) {
                    return false;
                }
            }
        }
        return !authority.getCriticalExtensionOIDs().contains(EXTENSION)
                || Stream.concat(permitted.stream(), excluded.stream())
                        .allMatch(each -> KNOWN_KINDS.contains(each.tag()));
    }

    private static List<Der> subtrees(byte[] extension, int which) throws CertificateException {
        try {
            return new Der(0, new String(extension, ISO_8859_1))
                    .first().first().children().stream()
                            .filter(list -> list.tag() == which)
                            .flatMap(list -> list.children().stream())
                            .map(Der::first)
                            .toList();
        } catch (IndexOutOfBoundsException e) {
            throw CertificateRules.refusal("invalid NameConstraints extension");
        }
    }

    private static boolean allows(List<Der> permitted, List<Der> excluded, int kind, String name) {
        List<Der> ofKind = permitted.stream().filter(each -> each.tag() == kind).toList();
        return (ofKind.isEmpty() || ofKind.stream().anyMatch(each -> holds(each, name)))
                && excluded.stream()
                        .noneMatch(each -> each.tag() == kind
                                && (holds(each, name)
                                        || (kind == DNS_NAME && CertificateRules.covers(name, each.content()))));
    }

    private static boolean holds(Der subtree, String name) {
        String base = subtree.content();
        return switch (subtree.tag()) {
            case IP_ADDRESS ->
                IpAddresses.parse(name)
                        .filter(ip -> isInBlock(ip.getAddress(), base))
                        .isPresent();
            case EMAIL ->
                base.contains("@") ? base.equalsIgnoreCase(name) : isInDomain(name.replaceFirst(".*@", ""), base);
            case URI_NAME -> isInDomain(name.replaceFirst("(?s)[^:]*://(?:[^/?#]*@)?([^/?#:]*).*", "$1"), base);
            default -> isInDomain(name, base);
        };
    }

    /** A leading dot leaves out the domain itself. */
    private static boolean isInDomain(String name, String domain) {
        return domain.isEmpty()
                || name.equalsIgnoreCase(domain)
                || name.toLowerCase(Locale.ROOT)
                        .endsWith((domain.startsWith(".") ? domain : "." + domain).toLowerCase(Locale.ROOT));
    }

    /** The block is an address and then a mask. */
    private static boolean isInBlock(byte[] address, String block) {
        return block.length() == 2 * address.length
                && IntStream.range(0, address.length)
                        .allMatch(i -> ((address[i] ^ block.charAt(i)) & block.charAt(address.length + i)) == 0);
    }
}
