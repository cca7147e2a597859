package dev.pintle.chart.internal.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.CheckedText;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the secrets in values and in Kubernetes objects, which it takes as maps, lists and scalars. */
public record SecretFinder(SecretValues found) {
    /** Such as {@code $(DB_PASSWORD)}, a template, or the path of a mounted file. */
    private static final Pattern REFERENCE =
            Pattern.compile("\\$[({]\\w++[)}]|\\{\\{.*}}|/[a-z][a-z0-9_.-]*+/[a-z0-9_./-]++");

    /** What a key says is secret, with all below such a key. */
    public void inValues(Map<String, ?> values) {
        search("", values, false, true);
    }

    /** The content of a Secret or, in any other object, the variables, flags and settings that are named as secrets. */
    public void inObject(Map<String, ?> object) {
        if (object.get("metadata") instanceof Map<?, ?> metadata) {
            found.addName(String.valueOf(metadata.get("name")));
            if (metadata.get("labels") instanceof Map<?, ?> labels) {
                labels.values().forEach(label -> found.addWordsOfName(String.valueOf(label)));
            }
        }

        if ("Secret".equals(object.get("kind"))) {
            inSecret(object.get("data"), true);
            inSecret(object.get("stringData"), false);
        } else {
            search("", object, false, false);
        }
    }

    /** Adds the text of a value that was encrypted, which may be that of a number. */
    public void addDecrypted(String text) {
        found.addDecrypted(text);
        if (text.matches("-?\\d{1,30}(\\.\\d{1,30})?")) {
            addNumber(new BigDecimal(text));
        }
    }

    /** Adds a number in each spelling. One from a values file is a float, which a template prints as {@code 1.2345678e+07}. */
    private void addNumber(Number number) {
        if (Double.isFinite(number.doubleValue())) {
            String printed = Fmt.value(number.doubleValue());
            found.add(new BigDecimal(number.toString()).stripTrailingZeros().toPlainString());
            found.add(printed);
            found.add(printed.replaceFirst("e.*", ""));
        }
    }

    /** Whether the next argument is a secret, as after {@code --password}. */
    public static boolean isSecretFlag(@Nullable Object argument) {
        return argument instanceof String flag && flag.matches("--?[\\w.-]+") && SecretNames.isSecret(flag);
    }

    private void inSecret(@Nullable Object content, boolean isEncoded) {
        Map<?, ?> entries = content instanceof Map<?, ?> map ? map : Collections.singletonMap("", content);
        entries.forEach((key, value) -> {
            String name = String.valueOf(key);
            if (!(value instanceof String text)) {
                search(name, value, true, true);
            } else if (!SecretNames.isPlainEntry(name)) {
                // As it stands too, since the chart may have forgotten to encode it.
                Stream.of(text, isEncoded ? decoded(text) : "")
                        .forEach(SecretNames.isSecret(name) ? found::addNamed : found::add);
            }
        });
    }

    /**
     * @param isSecret whether the value's own name, or one above it, says so
     * @param reachesDown false in an object, where a field named {@code secret} holds a reference
     */
    private void search(String name, @Nullable Object value, boolean isSecret, boolean reachesDown) {
        boolean holdsSecrets =
                isSecret && reachesDown && (SecretNames.holdsSecrets(name) || !SecretNames.isSecret(name));
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, child) -> {
                if (!reachesDown
                        && child instanceof String referred
                        && (key.equals("secretName") || name.endsWith("Ref"))) {
                    found.addName(referred);
                }
                String own = String.valueOf(key.equals("value") && map.get("name") != null ? map.get("name") : key);
                boolean isNamed = SecretNames.isSecret(own) || (name.equals("tls") && own.equals("key"));
                search(own, child, isNamed || (holdsSecrets && inherits(own, name, map)), reachesDown);
            });
        } else if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                search("", list.get(i), holdsSecrets || (i > 0 && isSecretFlag(list.get(i - 1))), reachesDown);
            }
        } else if (value instanceof String text) {
            if ((isSecret && !REFERENCE.matcher(CheckedText.of(text)).matches())
                    || text.strip().matches("(?s)-----BEGIN [A-Z ]*PRIVATE KEY.*")) {
                found.addNamed(text);
            } else {
                found.addPasswordsIn(text);
            }
        } else if (value instanceof Number number && isSecret) {
            addNumber(number);
        }
    }

    /** Below {@code credentials} there is also a user's name, and beside a {@code name} a {@code key} picks an entry of a Secret. */
    private static boolean inherits(String name, String parent, Map<?, ?> siblings) {
        return parent.toLowerCase(Locale.ROOT).endsWith("passwords")
                || !(SecretNames.isAboutASecret(name)
                        || SecretNames.isPlainEntry(name)
                        || (name.equals("key") && siblings.containsKey("name")));
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64.replaceAll("\\s", "")), UTF_8);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
