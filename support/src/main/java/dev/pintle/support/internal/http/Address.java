package dev.pintle.support.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.IDN;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The URL of a server or a proxy. {@link URI} cannot serve, since it finds no host in a name with {@code _}.
 *
 * @param host in ASCII, and in brackets if it is an IPv6 address
 * @param path escaped, and with no final slash
 * @param login the escaped user and password from the URL, or empty
 */
public record Address(String scheme, String host, int writtenPort, String path, String login) {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://");
    private static final Pattern HOST_AND_PORT =
            Pattern.compile("(\\[[\\p{XDigit}:.]+(?:%[\\w.-]+)?]|[^:\\[\\]]+)(?::(\\d{0,5}))?");
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

    /** With no scheme it is plain HTTP, as in Helm. An error names the setting and never quotes the URL. */
    public static Address parse(String url, String setting) {
        return parse(url, setting, false);
    }

    /** A proxy's URL has no use for a path, so all before its last {@code @} is the login, even a {@code /} or a {@code #}. */
    static Address parseProxy(String url, String setting) {
        return parse(url.strip(), setting, true);
    }

    /** The server that the URL names, with no path. Empty if it has no valid host and port. */
    public static Optional<Address> of(URI url) {
        String authority = requireNonNullElse(url.getRawAuthority(), "");
        int at = authority.lastIndexOf('@');
        return of(
                String.valueOf(url.getScheme()),
                authority.substring(0, Math.max(at, 0)),
                authority.substring(at + 1),
                "");
    }

    private static Address parse(String url, String setting, boolean isProxy) {
        Matcher scheme = SCHEME.matcher(url);
        boolean hasScheme = scheme.lookingAt();
        String rest = url.substring(hasScheme ? scheme.end() : 0);
        int at = (isProxy ? rest : rest.split("[/?#]", 2)[0]).lastIndexOf('@');
        String[] hostAndPath = rest.substring(at + 1).split("[?#]", 2)[0].split("(?=/)", 2);
        String path = hostAndPath.length > 1 ? hostAndPath[1].replaceFirst("(?<!/)/+$", "") : "";
        return of(hasScheme ? scheme.group(1) : "http", rest.substring(0, Math.max(at, 0)), hostAndPath[0], path)
                .orElseThrow(() -> new OperationFailure("invalid configuration: " + setting
                        + " must be a URL or a host:port pair: no valid host and port"));
    }

    private static Optional<Address> of(String scheme, String login, String hostAndPort, String path) {
        Matcher parts = HOST_AND_PORT.matcher(hostAndPort);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int port = requireNonNullElse(parts.group(2), "").isEmpty() ? -1 : Integer.parseInt(parts.group(2));
        return asciiHost(parts.group(1))
                .filter(host -> port <= 0xFFFF)
                .map(host -> new Address(scheme.toLowerCase(Locale.ROOT), host, port, path, login));
    }

    private static Optional<String> asciiHost(String written) {
        if (written.matches("\\[.*|[\\w.-]+")) {
            return Optional.of(written);
        }
        try {
            return Optional.of(IDN.toASCII(new String(unescape(written), UTF_8)))
                    .filter(host -> host.matches("[\\w.-]+"));
        } catch (IllegalArgumentException notAName) {
            return Optional.empty();
        }
    }

    public Address withoutLogin() {
        return new Address(scheme, host, writtenPort, path, "");
    }

    /** Whether both have the same scheme, host and port. */
    public boolean hasOriginOf(Address other) {
        return scheme.equals(other.scheme) && host.equalsIgnoreCase(other.host) && port() == other.port();
    }

    public boolean isSecure() {
        return scheme.equals("https");
    }

    boolean isSocks() {
        return scheme.equals("socks5") || scheme.equals("socks5h");
    }

    public int port() {
        return writtenPort >= 0 ? writtenPort : isSecure() ? 443 : isSocks() ? 1080 : 80;
    }

    public String bareHost() {
        return host.startsWith("[") ? host.substring(1, host.length() - 1).replace("%25", "%") : host;
    }

    public String hostAndPort() {
        return host + ":" + port();
    }

    /** The value of a {@code Host} header. */
    String authority() {
        return host.replaceFirst("%.*]", "]") + (writtenPort < 0 ? "" : ":" + writtenPort);
    }

    /** The login as a header of that name, for basic authentication. */
    public Optional<Header> loginAs(String header) {
        return login.isEmpty()
                ? Optional.empty()
                : Optional.of(new Header(
                        header,
                        "Basic "
                                + Base64.getEncoder()
                                        .encodeToString(unescape(login.contains(":") ? login : login + ":"))));
    }

    /** The bytes of the user and of the password. */
    List<byte[]> loginParts() {
        String[] parts = login.split(":", 2);
        return List.of(unescape(parts[0]), unescape(parts.length > 1 ? parts[1] : ""));
    }

    /** A {@code %} that starts no escape stands for itself. */
    private static byte[] unescape(String part) {
        return GoString.bytes(ESCAPE.matcher(GoString.of(part))
                .replaceAll(escape ->
                        Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(escape.group(1), 16)))));
    }

    /** The URL without the login. */
    @Override
    public String toString() {
        return scheme + "://" + host + (writtenPort < 0 ? "" : ":" + writtenPort) + path;
    }
}
