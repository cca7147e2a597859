package dev.pintle.chart.internal.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.CheckedText;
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
import java.util.stream.Stream;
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

    /** A value that may also be a word of a message or a field's name, such as {@code release}. */
    private static final Pattern WORD = Pattern.compile("[A-Za-z][a-z]{5,11}");

    /** So much of a value is masked though the rest differs. It also bounds the work for one place in a text. */
    private static final int TELLING = 64;

    private static final int LONG_LINE = 32;

    /** Each spelling of each value, with single spaces, under its first characters. So one pass over a text finds them all. */
    private final Map<String, Set<String>> spellings = new ConcurrentHashMap<>();

    /** The values that a key has called a password or the like. */
    private final Set<String> named = ConcurrentHashMap.newKeySet();

    private final Set<String> names = ConcurrentHashMap.newKeySet();

    /** Adds a value in all its {@link Spellings}. A file also adds the keys and passwords in it. */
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

    /** Adds a value that was encrypted, and each long line of it, since a chart may fill in or drop the others. */
    void addDecrypted(String value) {
        add(value);
        value.lines()
                .map(String::strip)
                .filter(line -> line.length() >= LONG_LINE)
                .forEach(this::addUnlessEveryday);
    }

    /** Adds a value whose key says that it is a secret. */
    void addNamed(String value) {
        named.add(value.strip());
        add(value);
    }

    /** Adds what stands in a text where a password does. */
    void addPasswordsIn(String text) {
        SecretPlaces.in(text).forEach(place -> addUnlessEveryday(text.substring(place.start(), place.end())));
    }

    /** The name of an object is never masked, nor a part of it, though a key such as {@code tlsSecret} or a default password may match. */
    void addName(String name) {
        names.add(name);
        addWordsOfName(name);
    }

    void addWordsOfName(String name) {
        Stream.of(name.split("[-.:]", -1)).filter(WORD.asMatchPredicate()).forEach(names::add);
    }

    private boolean addUnlessEveryday(String text) {
        Budget.checkpoint();
        if (text.length() < SHORTEST || EVERYDAY.contains(text.toLowerCase(Locale.ROOT))) {
            return false;
        }
        Spellings.of(text).forEach(this::addSpelling);
        return true;
    }

    private void addSpelling(String spelling) {
        String spaced = SPACE.matcher(CheckedText.of(spelling)).replaceAll(" ");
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
        boolean hidesAny = Stream.of(failure.getSuppressed()).anyMatch(other -> !other.equals(maskChain(other)));
        if (Objects.equals(cause, failure.getCause()) && mask(message).equals(message) && !hidesAny) {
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
            int longest = 0;
            for (String spelling : spellings.getOrDefault(searched.substring(at, at + SHORTEST), Set.of())) {
                Budget.checkpoint();
                longest = counts(spelling, text, origins[at])
                        ? Math.max(longest, lengthOfMatch(searched, at, spelling))
                        : longest;
            }
            if (longest > 0) {
                places.set(origins[at], origins[at + longest - 1] + 1);
                at += Math.max(0, longest - TELLING);
            }
        }
        return places;
    }

    /** A value that is a mere word counts only as a whole scalar or, if it is known to be a password, as a whole word that is no key. */
    private boolean counts(String spelling, String text, int start) {
        if (names.contains(spelling)) {
            return false;
        } else if (spelling.length() > TELLING
                || !WORD.matcher(CheckedText.of(spelling)).matches()) {
            return true;
        }
        int end = Math.min(text.length(), start + spelling.length());
        String before = text.substring(Math.max(0, start - 2), start);
        String after = text.substring(end, Math.min(text.length(), end + 2));
        return named.contains(spelling)
                ? (before.equals("-p") || !before.matches("(?s).?[A-Za-z]")) && !after.matches("(?s)[A-Za-z].?|:\\s?")
                : before.matches("(?s)|.?[\"'=:\\[]|[-:] ") && after.matches("(?s)|[\r\n@&,\\]}].?|[\"'][^:]?");
    }

    private static boolean isSpace(char c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    /** Zero unless the whole spelling is there, a telling part, or as much of it as a message had room for. */
    private static int lengthOfMatch(String text, int at, String spelling) {
        int length = 0;
        while (length < spelling.length()
                && at + length < text.length()
                && text.charAt(at + length) == spelling.charAt(length)) {
            length++;
        }
        return length == spelling.length()
                        || length >= TELLING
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
