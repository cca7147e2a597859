package dev.pintle.chart.internal.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Values that are known to be secret, and masks them in any text. Thread-safe. Its texts are Java strings. */
public final class SecretValues {
    public static final String MASK = "***";

    /** A shorter value, such as a port or {@code true}, would be found all over a text. */
    private static final int SHORTEST = 6;

    /** Defaults that protect nothing, and that also name images, users and objects. */
    private static final Set<String> EVERYDAY = Set.of(
            "default",
            "password",
            "secret",
            "changeme",
            "postgres",
            "postgresql",
            "mongodb",
            "mariadb",
            "rabbitmq",
            "elastic",
            "grafana",
            "administrator",
            "localhost",
            "enabled",
            "disabled",
            "production",
            "kubernetes");

    /** A line of a key or a certificate. Other lines of a secret file, such as {@code enabled: true}, say nothing by themselves. */
    private static final Pattern KEY_MATERIAL = Pattern.compile("(?=.*\\d|.{24})[\\w+/=]++");

    /** A name and its value, as in a config file or after a flag. */
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "(?<![\\w.-])([\\w.-]{2,80}+)[\"']?[ \\t]{0,20}+[=:][ \\t]{0,20}+(?:\"([^\"\\r\\n]++)\"|'([^'\\r\\n]++)'|(?=([^\\s\"'{\\[|>$*&][^\\s,;&\"']{0,500}+)))");

    private static final Pattern URL_PASSWORD = Pattern.compile("://[^/@\\s:]{0,200}+:([^/@\\s$][^/@\\s]{0,500}+)@");

    /** Each spelling of each value, under its first characters, so that one pass over a text finds them all. */
    private final Map<String, Set<String>> spellings = new ConcurrentHashMap<>();

    /** Adds a value as it is, escaped for JSON or a URL, and in base64. A file also adds the keys and passwords in it. */
    public void add(String value) {
        String text = value.strip();
        if (text.length() < SHORTEST || EVERYDAY.contains(text.toLowerCase(Locale.ROOT))) {
            return;
        }
        addSpellings(text);
        addSpelling(Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
        text.lines().map(String::strip).filter(KEY_MATERIAL.asMatchPredicate()).forEach(this::addSpelling);
        namedSecretsIn(text).stream()
                .map(place -> text.substring(place.start(), place.end()))
                .filter(part -> part.length() >= SHORTEST && !EVERYDAY.contains(part.toLowerCase(Locale.ROOT)))
                .forEach(this::addSpellings);
    }

    private void addSpellings(String text) {
        String quoted = text.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t");
        addSpelling(text);
        addSpelling(text.replace("'", "''"));
        addSpelling(quoted);
        addSpelling(quoted.replace("&", "\\u0026").replace("<", "\\u003c").replace(">", "\\u003e"));
        addSpelling(URLEncoder.encode(text, UTF_8));
        // Within a longer text in base64, a value has one of three spellings, whose ends depend on its neighbours.
        byte[] bytes = text.getBytes(UTF_8);
        for (int skipped = 0; skipped < 3; skipped++) {
            addSpelling(Base64.getEncoder()
                    .encodeToString(Arrays.copyOfRange(bytes, skipped, bytes.length - (bytes.length - skipped) % 3)));
        }
    }

    private void addSpelling(String spelling) {
        if (spelling.length() >= SHORTEST) {
            spellings
                    .computeIfAbsent(spelling.substring(0, SHORTEST), start -> ConcurrentHashMap.newKeySet())
                    .add(spelling);
        }
    }

    /** Masks these values, passwords in URLs, and what follows a name such as {@code password:}. The text keeps its lines. */
    public String mask(String text) {
        BitSet hidden = placesOfValues(text);
        namedSecretsIn(text).forEach(place -> hidden.set(place.start(), place.end()));
        return masked(text, hidden);
    }

    private BitSet placesOfValues(String text) {
        BitSet places = new BitSet();
        for (int at = 0; at + SHORTEST <= text.length() && !spellings.isEmpty(); at++) {
            for (String spelling : spellings.getOrDefault(text.substring(at, at + SHORTEST), Set.of())) {
                if (text.startsWith(spelling, at)) {
                    places.set(at, at + spelling.length());
                }
            }
        }
        return places;
    }

    private static String masked(String text, BitSet hidden) {
        StringBuilder shown = new StringBuilder();
        int end = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(end)) {
            shown.append(text, end, start);
            end = hidden.nextClearBit(start);
            shown.append(text.substring(start, end).replaceAll("[^\\r\\n]+", MASK));
        }
        return shown.append(text, end, text.length()).toString();
    }

    private record Place(int start, int end) {}

    private static List<Place> namedSecretsIn(String text) {
        List<Place> places = new ArrayList<>();
        URL_PASSWORD.matcher(text).results().forEach(url -> places.add(new Place(url.start(1), url.end(1))));
        ASSIGNMENT
                .matcher(text)
                .results()
                .filter(match -> SecretNames.isSecret(match.group(1)))
                .forEach(match -> {
                    int value = match.group(2) != null ? 2 : match.group(3) != null ? 3 : 4;
                    if (!match.group(value).matches("true|false|null")) {
                        places.add(new Place(match.start(value), match.end(value)));
                    }
                });
        return places;
    }

    /** Shows none of them. */
    @Override
    public String toString() {
        return "SecretValues";
    }
}
