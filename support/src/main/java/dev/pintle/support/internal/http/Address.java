package dev.pintle.support.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Optional;

/**
 * The URL of a server or a proxy.
 *
 * @param host in brackets if it is an IPv6 address
 * @param path escaped, and with no final slash
 * @param login the escaped user and password from the URL, or empty
 */
public record Address(String scheme, String host, int writtenPort, String path, String login) {
    /** With no scheme it is plain HTTP, as in Helm. An error names the setting and never quotes the URL. */
    public static Address parse(String url, String setting) {
        try {
            URI uri = new URI(url.contains("://") ? url : "http://" + url).parseServerAuthority();
            if (uri.getScheme() == null || uri.getHost() == null || uri.getPort() > 0xFFFF) {
                throw new URISyntaxException("", "no valid host and port");
            }
            String path = uri.getRawPath();
            while (path.endsWith("/")) {
                path = path.substring(0, path.length() - 1);
            }
            return new Address(
                    uri.getScheme().toLowerCase(Locale.ROOT),
                    uri.getHost(),
                    uri.getPort(),
                    path,
                    requireNonNullElse(uri.getRawUserInfo(), ""));
        } catch (URISyntaxException e) {
            throw new OperationFailure("invalid configuration: " + setting + " must be a URL or a host:port pair: "
                    + e.getReason().toLowerCase(Locale.ROOT));
        }
    }

    public boolean isSecure() {
        return scheme.equals("https");
    }

    public int port() {
        return writtenPort >= 0 ? writtenPort : isSecure() ? 443 : 80;
    }

    public String bareHost() {
        return host.startsWith("[") ? host.substring(1, host.length() - 1) : host;
    }

    public String hostAndPort() {
        return host + ":" + port();
    }

    public Optional<Header> loginAs(String header) {
        String[] parts = login.split(":", 2);
        return login.isEmpty()
                ? Optional.empty()
                : Optional.of(Header.basic(header, unescape(parts[0]), parts.length > 1 ? unescape(parts[1]) : ""));
    }

    private static String unescape(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }

    /** The URL without the login. */
    @Override
    public String toString() {
        return scheme + "://" + host + (writtenPort < 0 ? "" : ":" + writtenPort) + path;
    }
}
