package dev.pintle.repository.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** URLs as people and index generators write them, which is less strictly than {@link URI} wants. */
public final class Urls {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):.*", Pattern.DOTALL);
    private static final Pattern ILLEGAL = Pattern.compile("[^-\\w.~:/?#\\[\\]@!$&'()*+,;=%]|%(?!\\p{XDigit}{2})");
    private static final Pattern AUTHORITY = Pattern.compile("(?:\\w+:)?//[^/?#]*");
    private static final Pattern BRACKET = Pattern.compile("[\\[\\]]");
    private static final Pattern NOT_FOR_A_PATH = Pattern.compile("[^-\\w.~$&+,/:;=@]");

    private Urls() {}

    /** The URL's scheme in lower case, or empty. */
    public static String scheme(String url) {
        Matcher scheme = SCHEME.matcher(url);
        return scheme.matches() ? scheme.group(1).toLowerCase(Locale.ROOT) : "";
    }

    public static boolean isWeb(String url) {
        return scheme(url).equals("http") || scheme(url).equals("https");
    }

    /** Parses an HTTP or HTTPS URL, and fails for any other. */
    public static URI parse(String url) {
        if (!isWeb(url)) {
            throw new OperationFailure("could not find protocol handler for: " + scheme(url)
                    + "\nThe URL must start with http:// or https://");
        }
        URI parsed = reference(url);
        if (Address.of(parsed).isEmpty()) {
            throw new OperationFailure("invalid URL \"" + shown(url) + "\": it has no valid host and port");
        }
        return parsed;
    }

    private static URI reference(String text) {
        try {
            // Brackets are for the address of a host, and for nothing after it.
            Matcher authority = AUTHORITY.matcher(text);
            int end = authority.lookingAt() ? authority.end() : 0;
            return new URI(
                    escape(text.substring(0, end), ILLEGAL) + escape(escape(text.substring(end), ILLEGAL), BRACKET));
        } catch (URISyntaxException e) {
            throw new OperationFailure(
                    "invalid URL \"" + shown(text) + "\": " + e.getReason().toLowerCase(Locale.ROOT));
        }
    }

    /** A file of a repository. A relative name is below the repository's URL, and inherits its query. */
    public static URI inRepository(String repository, String name) {
        if (!scheme(name).isEmpty()) {
            return parse(name);
        }
        URI base = parse(repository);
        URI folder = reference(base.getScheme() + "://" + base.getRawAuthority()
                + base.getRawPath().replaceFirst("/?$", "/"));
        String file = follow(folder, name.replaceFirst("(?s)[?#].*", "")).toString();
        return parse(file + (base.getRawQuery() == null ? "" : "?" + base.getRawQuery()));
    }

    /** Where a header such as {@code Location} leads. */
    public static URI follow(URI from, String location) {
        // The JDK drops the last segment of the path when the reference is only a query.
        return parse(
                location.startsWith("?")
                        ? from.toString().replaceFirst("(?s)[?#].*", "") + location
                        : from.resolve(reference(location)).toString());
    }

    /** Appends a file's path as {@code repo index} does. The base may be relative, or empty. */
    public static String join(String base, String path) {
        String[] parts = base.split("(?=[?#])", 2);
        return (parts[0].isEmpty() ? "" : parts[0].replaceFirst("/*$", "/"))
                + escape(path, NOT_FOR_A_PATH)
                + (parts.length > 1 ? parts[1] : "");
    }

    public static String withParameter(String url, String name, String value) {
        return url + (url.contains("?") ? "&" : "?") + name + "=" + URLEncoder.encode(value, UTF_8);
    }

    /** Whether two spell one repository, apart from final slashes. */
    public static boolean areEqual(String one, String other) {
        return withoutFinalSlashes(one).equals(withoutFinalSlashes(other));
    }

    public static String withoutFinalSlashes(String url) {
        return url.replaceFirst("/+(?=\\?|$)", "");
    }

    /** Whether what is meant for the first may go to the second: its own origin, or the same host moving up to TLS. */
    public static boolean isSameOrigin(URI meant, URI actual) {
        Address from = address(meant);
        Address to = address(actual);
        boolean movesUp = !from.isSecure() && from.port() == 80 && to.isSecure() && to.port() == 443;
        return from.host().equalsIgnoreCase(to.host())
                && (movesUp || (from.scheme().equals(to.scheme()) && from.port() == to.port()));
    }

    /** Whether both have one host name, on any port, and the second has TLS if the first has. */
    public static boolean isSameHost(URI meant, URI actual) {
        Address from = address(meant);
        Address to = address(actual);
        return from.host().equalsIgnoreCase(to.host()) && (to.isSecure() || !from.isSecure());
    }

    /** The scheme, host and port. */
    public static String origin(URI url) {
        return url.getScheme() + "://" + url.getRawAuthority().replaceFirst(".*@", "");
    }

    /** The server of a URL that {@link #parse} has accepted. */
    public static Address address(URI url) {
        return Address.of(url).orElseThrow();
    }

    /** The URL for a message, with its credentials and its query masked. */
    public static String shown(Object url) {
        return url.toString()
                .replaceFirst("(?<=://)(?:[^/:\\[]*:(?!\\d*(?:/|$))[^?]*|[^/]*)@", "***@")
                .replaceFirst("(?s)\\?.+", "?***");
    }

    private static String escape(String text, Pattern unwanted) {
        return unwanted.matcher(text)
                .replaceAll(match -> HexFormat.of()
                        .withPrefix("%")
                        .withUpperCase()
                        .formatHex(match.group().getBytes(UTF_8)));
    }
}
