package dev.pintle.chart.internal.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.format.Fmt;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the secrets in a user's values and in Kubernetes objects, which it takes as maps, lists and scalars. */
public record SecretFinder(SecretValues found) {
    /** What a key says is secret, with all below such a key. */
    public void inValues(Map<String, ?> values) {
        search(values, false, true);
    }

    /** The content of a Secret or, in any other object, the variables, flags and settings that are named as secrets. */
    public void inObject(Map<String, ?> object) {
        if (object.get("metadata") instanceof Map<?, ?> metadata && metadata.get("name") instanceof String name) {
            found.addName(name);
        }
        if (!"Secret".equals(object.get("kind"))) {
            search(object, false, false);
            return;
        }
        for (String field : List.of("data", "stringData")) {
            Map<?, ?> entries =
                    object.get(field) instanceof Map<?, ?> map ? map : Collections.singletonMap("", object.get(field));
            entries.forEach((key, value) -> {
                if (!SecretNames.isPlainEntry(String.valueOf(key))) {
                    // As it stands too, since the chart may have forgotten to encode it.
                    search(value, true, true);
                    found.add(field.equals("data") ? decoded(String.valueOf(value)) : "");
                }
            });
        }
    }

    /** Whether the next argument is a secret, as after {@code --password}. */
    public static boolean isSecretFlag(@Nullable Object argument) {
        return argument instanceof String flag && flag.matches("--?[\\w.-]+") && SecretNames.isSecret(flag);
    }

    /** In an object, a field named {@code secret} holds a reference, so there the name says nothing of what is below it. */
    private void search(@Nullable Object value, boolean isSecret, boolean reachesDown) {
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, child) -> {
                String name = String.valueOf(key.equals("value") && map.get("name") != null ? map.get("name") : key);
                boolean inherits = isSecret
                        && reachesDown
                        && !SecretNames.isAboutASecret(name)
                        && !SecretNames.isPlainEntry(name)
                        && !name.equals("key");
                search(child, inherits || SecretNames.isSecret(name), reachesDown);
            });
        } else if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                search(list.get(i), (isSecret && reachesDown) || (i > 0 && isSecretFlag(list.get(i - 1))), reachesDown);
            }
        } else if (value instanceof String text) {
            if (isSecret && !isReference(text)) {
                found.add(text);
            } else {
                found.addPasswordsIn(text);
            }
        } else if (value instanceof Number number && isSecret && Double.isFinite(number.doubleValue())) {
            addNumber(number);
        }
    }

    /** Such as {@code $(DB_PASSWORD)}, a template, or the path of a mounted file. */
    private static boolean isReference(String text) {
        return text.matches("\\$[({]\\w+[)}]|\\{\\{.*}}|/[a-z][\\w.-]*(/[\\w.-]+)+");
    }

    /** A number in a values file is a float, which a template prints as {@code 1.2345678e+07}. */
    private void addNumber(Number number) {
        found.add(new BigDecimal(number.toString()).stripTrailingZeros().toPlainString());
        found.add(Fmt.value(number.doubleValue()));
    }

    private static String decoded(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64.replaceAll("\\s", "")), UTF_8);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
