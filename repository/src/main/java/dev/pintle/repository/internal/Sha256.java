package dev.pintle.repository.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.text.GoString;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** SHA-256 digests, in lower-case hex. */
public final class Sha256 {
    public static final String PREFIX = "sha256:";

    private Sha256() {}

    public static String of(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String of(String text) {
        return of(text.getBytes(UTF_8));
    }

    /** The hex digits of a digest with or without its prefix, or empty if the text is no SHA-256 digest. */
    public static Optional<String> parse(String text) {
        return Optional.of(GoString.trimPrefix(text.toLowerCase(Locale.ROOT), PREFIX))
                .filter(hex -> hex.matches("[0-9a-f]{64}"));
    }
}
