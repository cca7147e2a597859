package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.text.Escapes;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Numbers;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.List;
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
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*+):");
    private static final String HOST_MARKS = "!$&'()*+,;=:[]<>\"";
    private static final String PATH_MARKS = "$&+,/:;=@";

    public static GoUrl parse(String text) {
        List<String> beforeFragment = GoString.split(text, "#", 2);
        String rest = beforeFragment.get(0);
        if (rest.chars().anyMatch(b -> b < ' ' || b == 0x7F)) {
            throw new GoError("net/url: invalid control character in URL");
        } else if (rest.startsWith(":")) {
            throw new GoError("missing protocol scheme");
        }
        Matcher schemeMatch = SCHEME.matcher(rest);
        String scheme = schemeMatch.lookingAt() ? GoString.lower(schemeMatch.group(1)) : "";
        List<String> beforeQuery = GoString.split(scheme.isEmpty() ? rest : rest.substring(schemeMatch.end()), "?", 2);
        rest = beforeQuery.get(0);
        String query = second(beforeQuery);
        String fragment = unescape(second(beforeFragment));
        if (!scheme.isEmpty() && !rest.startsWith("/")) {
            return new GoUrl(scheme, rest, "", "", "", query, fragment);
        } else if (hasColonInFirstSegment(rest)) {
            throw new GoError("first path segment in URL cannot contain colon");
        } else if (!rest.startsWith("//") || (scheme.isEmpty() && rest.startsWith("///"))) {
            return new GoUrl(scheme, "", "", "", unescape(rest), query, fragment);
        }
        String authority = GoString.split(rest.substring(2), "/", 2).get(0);
        int at = authority.lastIndexOf('@');
        String host = host(scheme, authority.substring(at + 1));
        String userInfo = userInfo(authority.substring(0, Math.max(at, 0)));
        return new GoUrl(scheme, "", userInfo, host, unescape(rest.substring(2 + authority.length())), query, fragment);
    }

    private static String second(List<String> parts) {
        return parts.size() > 1 ? parts.get(1) : "";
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
        StringBuilder out = new StringBuilder(scheme.isEmpty() ? "" : scheme + ":").append(opaque);
        if (opaque.isEmpty()) {
            if (!host.isEmpty() || !userInfo.isEmpty() || (!scheme.isEmpty() && !path.isEmpty())) {
                out.append("//")
                        .append(userInfo.isEmpty() ? "" : userInfo + "@")
                        .append(Escapes.percent(host, HOST_MARKS));
            }
            out.append(!host.isEmpty() && !path.isEmpty() && !path.startsWith("/") ? "/" : "");
            out.append(out.length() == 0 && hasColonInFirstSegment(path) ? "./" : "");
            out.append(path.equals("*") ? path : Escapes.percent(path, PATH_MARKS));
        }
        out.append(query.isEmpty() ? "" : "?" + query);
        return out.append(fragment.isEmpty() ? "" : "#" + Escapes.percent(fragment, PATH_MARKS + "?!()*"))
                .toString();
    }
}
