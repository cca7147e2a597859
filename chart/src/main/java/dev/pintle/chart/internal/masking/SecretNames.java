package dev.pintle.chart.internal.masking;

import dev.pintle.gotemplate.internal.text.CheckedText;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells from the name of a key, a variable or a flag whether its value is a secret. */
public final class SecretNames {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])");

    private static final Pattern SECRET_WORD = Pattern.compile(
            ".*(password|passwd|passphrase|secret|token|credential|apikey|accesskey|privatekey)s?\\d*|(require|db|bind)?pass|pwd?|salt|dsn");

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
            "tls",
            "app");

    /** As the last word, these say that the value is about a secret, as in {@code secretName}, also where it stands below one. */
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
            "selector",
            "annotations",
            "labels",
            "mount",
            "mounts",
            "image",
            "aud",
            "audience",
            "script",
            "sh",
            "js",
            "py");

    /** As the last word, these name a setting that comes with a secret, as in {@code tokenUrl}. */
    private static final Set<String> BESIDE_A_SECRET = Set.of("url", "endpoint", "store", "username");

    /** These make {@code secret} mean a Secret, of which the value is the name, as in {@code existingSecret}. */
    private static final Set<String> NAMING_A_SECRET = Set.of("existing", "pull", "create", "use", "from");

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
        if (words.isEmpty() || isAboutASecret(words) || BESIDE_A_SECRET.contains(last(words))) {
            return false;
        }
        return IntStream.range(0, words.size()).anyMatch(i -> isSecretAt(words, i));
    }

    /** Whether all below a key of this name is secret, as below {@code passwords}, but not below {@code secretSync}. */
    static boolean holdsSecrets(String name) {
        List<String> words = wordsOf(name);
        return isSecret(name) && isSecretAt(words, words.size() - 1);
    }

    /** Whether it is about a secret, as {@code name} and {@code mountPath} are, even where it stands below one. */
    static boolean isAboutASecret(String name) {
        List<String> words = wordsOf(name);
        return !words.isEmpty() && isAboutASecret(words);
    }

    /** Whether an entry of a Secret with this key is one such as {@code DB_HOST}, whose value may be shown elsewhere. */
    static boolean isPlainEntry(String key) {
        List<String> words = wordsOf(key);
        return !words.isEmpty() && PLAIN_ENTRIES.contains(last(words)) && !isSecret(key);
    }

    private static boolean isAboutASecret(List<String> words) {
        return ABOUT_A_SECRET.contains(last(words))
                || words.get(0).equals("checksum")
                || namesAnEntry(words)
                || (words.stream().anyMatch(NAMING_A_SECRET::contains)
                        && words.stream().anyMatch(word -> word.startsWith("secret")));
    }

    /** As {@code adminPasswordKey} and {@code secretKeys} do, whose values are the keys under which a Secret has the passwords. */
    private static boolean namesAnEntry(List<String> words) {
        String before = words.size() > 1 ? words.get(words.size() - 2) : "";
        return SECRET_WORD.matcher(CheckedText.of(before)).matches()
                && (last(words).equals("keys") || (last(words).equals("key") && !before.equals("secret")));
    }

    private static boolean isSecretAt(List<String> words, int i) {
        return SECRET_WORD.matcher(words.get(i)).matches()
                || (i > 0 && words.get(i).matches("keys?") && KINDS_OF_KEY.contains(words.get(i - 1)));
    }

    private static String last(List<String> words) {
        return words.get(words.size() - 1);
    }

    private static List<String> wordsOf(String name) {
        return BETWEEN_WORDS
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
