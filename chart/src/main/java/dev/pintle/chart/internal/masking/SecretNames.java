package dev.pintle.chart.internal.masking;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells from the name of a key, a variable or a flag whether its value is a secret. */
public final class SecretNames {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])");

    private static final Pattern SECRET_WORD = Pattern.compile(
            ".*(password|passwd|passphrase|secret|token|credential|apikey|accesskey|privatekey|htpasswd)s?\\d*|(require|db|bind)?pass|pwd?|salt|dsn");

    /** Before {@code key}, these say that it opens something, and is not the key of a map. */
    private static final Set<String> KINDS_OF_KEY = Set.of(
            "api",
            "access",
            "private",
            "secret",
            "encryption",
            "signing",
            "master",
            "license",
            "auth",
            "account",
            "client",
            "shared",
            "fernet",
            "ssh",
            "tls");

    /** As the last word, these say that the value is about a secret, as in {@code secretName} or {@code tokenTTL}. */
    private static final Set<String> ABOUT_A_SECRET = Set.of(
            "name",
            "names",
            "namespace",
            "ref",
            "refs",
            "file",
            "files",
            "path",
            "dir",
            "enabled",
            "required",
            "type",
            "length",
            "ttl",
            "seconds",
            "expiration",
            "timeout",
            "policy",
            "mode",
            "method",
            "provider",
            "store",
            "url",
            "endpoint",
            "annotations",
            "labels",
            "mount",
            "mounts",
            "id");

    /** As the first word, these make it the name of a Secret or a switch, as in {@code existingSecret}. */
    private static final Set<String> NAMING_A_SECRET =
            Set.of("existing", "use", "create", "enable", "allow", "automount", "checksum");

    /** What the key of a Secret is called if it holds something that is no secret. */
    private static final Set<String> PLAIN_ENTRIES = Set.of(
            "user",
            "username",
            "login",
            "host",
            "hostname",
            "port",
            "database",
            "db",
            "dbname",
            "name",
            "namespace",
            "region",
            "bucket",
            "type");

    private SecretNames() {}

    public static boolean isSecret(String name) {
        List<String> words = wordsOf(name);
        if (words.isEmpty()
                || ABOUT_A_SECRET.contains(words.get(words.size() - 1))
                || NAMING_A_SECRET.contains(words.get(0))
                || words.contains("existing")
                || words.contains("pull")
                || namesAnEntry(words)) {
            return false;
        }
        return IntStream.range(0, words.size())
                .anyMatch(i -> SECRET_WORD.matcher(words.get(i)).matches()
                        || (i > 0 && words.get(i).equals("key") && KINDS_OF_KEY.contains(words.get(i - 1))));
    }

    /** Whether an entry of a Secret with this key is one such as {@code DB_HOST}, whose value may be shown elsewhere. */
    public static boolean isPlainEntry(String key) {
        List<String> words = wordsOf(key);
        return !words.isEmpty() && PLAIN_ENTRIES.contains(words.get(words.size() - 1)) && !isSecret(key);
    }

    /** Whether it is about a secret, as {@code name} and {@code mountPath} are, even where it stands below one. */
    static boolean isAboutASecret(String name) {
        List<String> words = wordsOf(name);
        return !words.isEmpty()
                && (ABOUT_A_SECRET.contains(words.get(words.size() - 1))
                        || words.contains("existing")
                        || namesAnEntry(words));
    }

    /** As {@code adminPasswordKey} does, whose value is the key under which a Secret has the password. */
    private static boolean namesAnEntry(List<String> words) {
        int last = words.size() - 1;
        return words.get(last).equals("keys")
                || (last > 0 && words.get(last).equals("key") && !KINDS_OF_KEY.contains(words.get(last - 1)));
    }

    private static List<String> wordsOf(String name) {
        return BETWEEN_WORDS
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
