package dev.pintle.release.internal.storage.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.report.OperationFailure;
import java.net.URL;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a PostgreSQL connection string. No error quotes from it, since any part of a faulty one may be the password. */
final class ConnectionString {
    private static final Pattern URL =
            Pattern.compile("postgres(?:ql)?://(?:(?<user>[^:/?#]*)(?::(?<password>[^/?#]*))?@)?"
                    + "(?<hosts>[^/?#@]*+)(?:/(?<dbname>[^?#@]*+))?(?:\\?(?<query>[^#]*+))?");
    private static final Pattern ADDRESS =
            Pattern.compile("(?:\\[(?<six>[^]]*+)]|(?<name>[^:]*+))(?::(?<port>\\d*+))?");
    private static final Pattern PAIR = Pattern.compile(
            "\\G\\s*+(?<key>[\\w.]++)\\s*+=\\s*+"
                    + "(?:'(?<quoted>(?:[^'\\\\]++|\\\\.)*+)'|(?!')(?<bare>(?:[^\\s\\\\]++|\\\\.)*+))",
            Pattern.DOTALL);

    private ConnectionString() {}

    /** The settings by their keywords, such as {@code dbname}. */
    static Map<String, String> parse(String text) {
        return text.startsWith("postgres://") || text.startsWith("postgresql://") ? url(text.strip()) : pairs(text);
    }

    static OperationFailure invalid(String why) {
        return new OperationFailure("invalid connection string: " + why);
    }

    static String unescaped(String text) {
        return text.replaceAll("(?s)\\\\(.)", "$1");
    }

    private static Map<String, String> pairs(String text) {
        Map<String, String> settings = new TreeMap<>();
        Matcher pair = PAIR.matcher(text);
        int end = 0;
        while (pair.find()) {
            settings.put(pair.group("key"), unescaped(pair.group(pair.group("quoted") == null ? "bare" : "quoted")));
            end = pair.end();
        }
        if (!text.substring(end).isBlank()) {
            throw invalid(
                    "it must be a postgres:// URL, or key=value pairs with 'quotes' around a value that has spaces");
        }
        return settings;
    }

    private static Map<String, String> url(String text) {
        Matcher url = matched(URL, text);
        Map<String, String> settings = new TreeMap<>();
        List.of("user", "password", "dbname").forEach(part -> settings.put(part, decoded(group(url, part))));
        List<Matcher> addresses = Stream.of(url.group("hosts").split(",", -1))
                .map(address -> matched(ADDRESS, address))
                .toList();
        settings.put("host", joined(addresses, address -> decoded(group(address, "six") + group(address, "name"))));
        settings.put("port", joined(addresses, address -> group(address, "port")));
        settings.values().removeIf(String::isEmpty);
        for (String parameter : group(url, "query").split("&", -1)) {
            if (!parameter.isEmpty()) {
                Matcher parts = matched(Pattern.compile("([\\w.]++)=(.*)"), parameter);
                settings.put(parts.group(1), decoded(parts.group(2).replace('+', ' ')));
            }
        }
        return settings;
    }

    private static String joined(List<Matcher> addresses, Function<Matcher, String> part) {
        return addresses.stream().map(part).collect(Collectors.joining(","));
    }

    private static Matcher matched(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw malformedUrl();
        }
        return matcher;
    }

    private static String group(Matcher matcher, String name) {
        return Objects.requireNonNullElse(matcher.group(name), "");
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesTheText) {
            throw malformedUrl();
        }
    }

    private static OperationFailure malformedUrl() {
        return invalid("the URL is malformed. Write / ? # and % in a password as %2F %3F %23 and %25");
    }
}
