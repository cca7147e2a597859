package dev.pintle.chart.internal.sops;

import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import org.jspecify.annotations.Nullable;

/** One {@code ENC[...]} value. All but the type are in base64. */
record Ciphertext(String data, String iv, String tag, String type) {
    private static final Pattern SYNTAX = Pattern.compile(
            Pattern.quote(ValuesFile.ENCRYPTED_PREFIX) + "data:([^,]*+),iv:([^,]++),tag:([^,]++),type:(\\w++)]");
    private static final int TAG_BITS = 128;

    static Optional<Ciphertext> parse(String text) {
        Matcher parts = SYNTAX.matcher(text);
        return parts.matches()
                ? Optional.of(new Ciphertext(parts.group(1), parts.group(2), parts.group(3), parts.group(4)))
                : Optional.empty();
    }

    /** Whether a value begins as an encrypted one, even if it is damaged. */
    static boolean isOne(@Nullable Object value) {
        return value instanceof String text && text.startsWith(ValuesFile.ENCRYPTED_PREFIX);
    }

    /** The place of a key that holds an encrypted value, outside the metadata of these values. */
    static Optional<Position> findIn(Dict values) {
        Dict data = values.shallowCopy();
        data.remove(SopsMetadata.KEY);
        return find(data, null);
    }

    private static Optional<Position> find(@Nullable Object value, @Nullable Position key) {
        if (value instanceof Dict map) {
            return map.entries().stream()
                    .flatMap(entry ->
                            find(entry.getValue().value(), entry.getValue().origin()).stream())
                    .findFirst();
        } else if (value instanceof Slice list) {
            return list.items().stream()
                    .flatMap(item -> find(item, key).stream())
                    .findFirst();
        }
        return Optional.ofNullable(isOne(value) ? key : null);
    }

    /** Whether this can be the plain text, which has as many bytes as the data. Bytes that are not UTF-8 may be replaced. */
    boolean fits(String text) {
        boolean isVerbatim = type.equals("str") && !text.contains(GoString.ofRune(GoString.REPLACEMENT));
        return !isVerbatim || text.length() == data.replace("=", "").length() * 3L / 4;
    }

    boolean isComment() {
        return type.equals("comment");
    }

    /** The plain text, or empty if the value, the key or the additional data is not the one it was encrypted with. */
    Optional<String> decrypt(SecretKey key, String additionalData) {
        Base64.Decoder base64 = Base64.getDecoder();
        try {
            byte[] authenticationTag = base64.decode(tag);
            if (authenticationTag.length * Byte.SIZE != TAG_BITS) {
                return Optional.empty();
            }
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(TAG_BITS, base64.decode(iv)));
            cipher.updateAAD(GoString.bytes(additionalData));
            String encrypted = GoString.of(base64.decode(data)) + GoString.of(authenticationTag);
            return Optional.of(GoString.of(cipher.doFinal(GoString.bytes(encrypted))));
        } catch (AEADBadTagException | IllegalArgumentException damaged) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no AES-GCM", e);
        }
    }
}
