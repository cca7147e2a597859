package dev.pintle.chart.internal.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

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
            "kubernetes",
            "ifnotpresent",
            "always",
            "clusterip",
            "latest");

    /** A line of a key or a certificate. Other lines of a secret file, such as {@code enabled: true}, say nothing by themselves. */
    private static final Pattern KEY_MATERIAL = Pattern.compile("(?=.*\\d|.{24})[\\w+/=]++");

    private static final Pattern SPACE = Pattern.compile("\\s++");

    /** Each spelling of each value, with single spaces, under its first characters. So one pass over a text finds them all. */
    private final Map<String, Set<String>> spellings = new ConcurrentHashMap<>();

    private final Set<String> names = ConcurrentHashMap.newKeySet();

    /** Adds a value as it is, escaped for JSON, YAML or a URL, and in base64. A file also adds the keys and passwords in it. */
    public void add(String value) {
        if (addUnlessEveryday(value.strip())) {
            addSpelling(Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
            value.lines()
                    .map(String::strip)
                    .filter(KEY_MATERIAL.asMatchPredicate())
                    .forEach(this::addSpelling);
            addPasswordsIn(value);
        }
    }

    /** Adds what stands in a text where a password does. */
    void addPasswordsIn(String text) {
        SecretPlaces.in(text).forEach(place -> addUnlessEveryday(text.substring(place.start(), place.end())));
    }

    /** The name of an object is never masked, though a key such as {@code tlsSecret} may hold it. */
    void addName(String name) {
        names.add(name);
    }

    private boolean addUnlessEveryday(String text) {
        if (text.length() < SHORTEST || EVERYDAY.contains(text.toLowerCase(Locale.ROOT))) {
            return false;
        }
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
        return true;
    }

    private void addSpelling(String spelling) {
        String spaced = SPACE.matcher(spelling).replaceAll(" ");
        if (spaced.length() >= SHORTEST) {
            spellings
                    .computeIfAbsent(spaced.substring(0, SHORTEST), start -> ConcurrentHashMap.newKeySet())
                    .add(spaced);
        }
    }

    /** Masks these values, also where they are indented, folded or cut short by {@code ...}. The text keeps its lines. */
    public String mask(String text) {
        return masked(text, placesOfValues(text));
    }

    /** Also masks whatever stands where a password does, however short. That is for content, and would garble a message. */
    public String maskAllLikely(String text) {
        BitSet hidden = placesOfValues(text);
        SecretPlaces.in(text).forEach(place -> hidden.set(place.start(), place.end()));
        return masked(text, hidden);
    }

    /** A copy of maps, lists and scalars, with these values masked. */
    public @Nullable Object maskTree(@Nullable Object tree) {
        if (tree instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> copy.put(key, maskTree(value)));
            return copy;
        } else if (tree instanceof List<?> list) {
            return list.stream().map(this::maskTree).toList();
        }
        String text = String.valueOf(tree);
        return mask(text).equals(text) ? tree : mask(text);
    }

    /** The failure or, if it or a cause of it quotes a value, a masked copy. A log prints the whole chain. */
    public @Nullable Throwable maskChain(@Nullable Throwable failure) {
        if (failure == null) {
            return null;
        }
        String message = String.valueOf(failure.getMessage());
        Throwable cause = maskChain(failure.getCause());
        if (Objects.equals(cause, failure.getCause()) && mask(message).equals(message)) {
            return failure;
        }
        Throwable copy = new RuntimeException(mask(message), cause);
        copy.setStackTrace(failure.getStackTrace());
        return copy;
    }

    private BitSet placesOfValues(String text) {
        BitSet places = new BitSet();
        if (spellings.isEmpty()) {
            return places;
        }
        StringBuilder spaced = new StringBuilder();
        int[] origins = new int[text.length()];
        for (int i = 0; i < text.length(); i++) {
            if (!isSpace(text.charAt(i)) || i == 0 || !isSpace(text.charAt(i - 1))) {
                origins[spaced.length()] = i;
                spaced.append(isSpace(text.charAt(i)) ? ' ' : text.charAt(i));
            }
        }
        String searched = spaced.toString();
        for (int at = 0; at + SHORTEST <= searched.length(); at++) {
            for (String spelling : spellings.getOrDefault(searched.substring(at, at + SHORTEST), Set.of())) {
                int length = names.contains(spelling) ? 0 : lengthOfMatch(searched, at, spelling);
                if (length > 0) {
                    places.set(origins[at], origins[at + length - 1] + 1);
                }
            }
        }
        return places;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    /** Zero unless the whole spelling is there, or as much of it as a message had room for. */
    private static int lengthOfMatch(String text, int at, String spelling) {
        int length = 0;
        while (length < spelling.length()
                && at + length < text.length()
                && text.charAt(at + length) == spelling.charAt(length)) {
            length++;
        }
        return length == spelling.length()
                        || text.startsWith("...", at + length)
                        || text.startsWith(" ...", at + length)
                ? length
                : 0;
    }

    private static String masked(String text, BitSet hidden) {
        StringBuilder shown = new StringBuilder();
        int end = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(end)) {
            shown.append(text, end, start);
            end = hidden.nextClearBit(start);
            shown.append(text.substring(start, end).replaceAll("\\S[^\\r\\n]*+", MASK));
        }
        return shown.append(text, end, text.length()).toString();
    }

    /** Shows none of them. */
    @Override
    public String toString() {
        return "SecretValues";
    }
}
