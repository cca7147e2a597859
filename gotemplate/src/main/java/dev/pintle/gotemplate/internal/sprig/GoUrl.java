package dev.pintle.gotemplate.internal.sprig;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.text.CheckedText;
import dev.pintle.gotemplate.internal.text.Escapes;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A URL by the rules of Go's {@code net/url}, which takes much that {@link java.net.URI} refuses.
 *
 * @param userInfo escaped, like {@code opaque} and {@code query}; the other parts are not
 */
public record GoUrl(
        String scheme, String opaque, String userInfo, String host, String path, String query, String fragment) {
    /** Any text matches. Without a scheme, three slashes start a path and not an empty host. */
    private static final Pattern PARTS = Pattern.compile("(?s)"
            + "(?:(?<scheme>[A-Za-z][A-Za-z0-9+.-]*+):(?<opaque>[^/?#][^?#]*+)?+)?+"
            + "(?:(?!\\A///)//(?:(?<user>[^/?#]*)@)?+(?<host>[^/?#]*+))?+"
            + "(?<path>[^?#]*+)(?:\\?(?<query>[^#]*+))?+(?:#(?<fragment>.*+))?+");

    private static final String HOST_MARKS = "!$&'()*+,;=:[]<>\"";
    private static final String PATH_MARKS = "$&+,/:;=@";

    /** Cuts the text into its parts, and then checks those. The order of the checks decides which error shows. */
    public static GoUrl parse(String text) {
        Matcher parts = PARTS.matcher(CheckedText.of(text));
        parts.matches();
        UnaryOperator<String> part = name -> requireNonNullElse(parts.group(name), "");
        if (text.chars().takeWhile(b -> b != '#').anyMatch(b -> b < ' ' || b == 0x7F)) {
            throw new GoError("net/url: invalid control character in URL");
        } else if (text.startsWith(":")) {
            throw new GoError("missing protocol scheme");
        }
        String fragment = unescape(part.apply("fragment"));
        if (hasColonInFirstSegment(part.apply("path"))) {
            throw new GoError("first path segment in URL cannot contain colon");
        }
        String scheme = GoString.lower(part.apply("scheme"));
        String host = host(scheme, part.apply("host"));
        String user = userInfo(part.apply("user"));
        String path = unescape(part.apply("path"));
        return new GoUrl(scheme, part.apply("opaque"), user, host, path, part.apply("query"), fragment);
    }

    private static boolean hasColonInFirstSegment(String path) {
        return GoString.split(path, "/", 2).get(0).contains(":");
    }

    private static String host(String scheme, String text) {
        boolean bracketed = text.contains("[");
        int close = text.lastIndexOf(']');
        if (text.lastIndexOf('[') > 0) {
            throw new GoError("invalid IP-literal");
        } else if (bracketed && close < 0) {
            throw new GoError("missing ']' in host");
        }
        boolean oneHostOnly = scheme.equals("http") || scheme.equals("https");
        int portStart = bracketed ? close + 1 : oneHostOnly ? text.indexOf(':') : text.lastIndexOf(':');
        String port = portStart < 0 ? "" : text.substring(portStart);
        if (!port.matches("(?::[0-9]*+)?")) {
            throw new GoError("invalid port " + Quoting.quote(port) + " after host");
        }
        for (int i = 0; i < text.length(); i++) {
            char b = text.charAt(i);
            if (b == '%' && Numbers.digits(text, i + 1, i + 3, 16) < 0x80 && !text.startsWith("%25", i)) {
                throw badEscape(text, i);
            } else if (b < 0x80 && b != '%' && !Escapes.isUnreserved(b) && HOST_MARKS.indexOf(b) < 0) {
                throw new GoError("invalid character " + Quoting.quote(String.valueOf(b)) + " in host name");
            }
        }
        if (bracketed
                && !IpAddresses.isVersion6(
                        GoString.split(text.substring(1, close), "%25", 2).get(0))) {
            throw new GoError("invalid host: not an IPv6 address");
        }
        return unescape(text);
    }

    private static String userInfo(String text) {
        if (!text.chars().allMatch(b -> Escapes.isUnreserved(b) || ":!$&'()*+,;=%@".indexOf(b) >= 0)) {
            throw new GoError("net/url: invalid userinfo");
        }
        return GoString.split(text, ":", 2).stream()
                .map(part -> Escapes.percent(unescape(part), "$&+,;="))
                .collect(Collectors.joining(":"));
    }

    private static String unescape(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i += text.charAt(i) == '%' ? 3 : 1) {
            long b = text.charAt(i) == '%' ? Numbers.digits(text, i + 1, i + 3, 16) : text.charAt(i);
            if (b < 0) {
                throw badEscape(text, i);
            }
            out.append((char) b);
        }
        return out.toString();
    }

    private static GoError badEscape(String text, int index) {
        return new GoError(
                "invalid URL escape " + Quoting.quote(text.substring(index, Math.min(index + 3, text.length()))));
    }

    /** The host without its port and brackets. */
    public String hostName() {
        String name = host.replaceFirst(":[0-9]*+\\z", "");
        return name.startsWith("[") && name.endsWith("]") ? name.substring(1, name.length() - 1) : name;
    }

    @Override
    public String toString() {
        return unlessEmpty("", scheme, ":")
                + (opaque.isEmpty() ? authorityAndPath() : opaque)
                + unlessEmpty("?", query, "")
                + unlessEmpty("#", Escapes.percent(fragment, PATH_MARKS + "?!()*"), "");
    }

    private String authorityAndPath() {
        String authority = unlessEmpty("", userInfo, "@") + Escapes.percent(host, HOST_MARKS);
        String escaped = path.equals("*") ? path : Escapes.percent(path, PATH_MARKS);
        if (scheme.isEmpty() && authority.isEmpty()) {
            return hasColonInFirstSegment(path) ? "./" + escaped : escaped;
        }
        boolean needsSlash = !host.isEmpty() && !path.startsWith("/");
        return unlessEmpty("//", authority + unlessEmpty(needsSlash ? "/" : "", escaped, ""), "");
    }

    private static String unlessEmpty(String before, String part, String after) {
        return part.isEmpty() ? "" : before + part + after;
    }
}
