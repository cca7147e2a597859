package dev.pintle.sigstore.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.report.OperationFailure;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Decodes and shows text from a file, a registry or a certificate. */
public final class UntrustedText {
    private static final int LONGEST_LINE = 400;

    private UntrustedText() {}

    /** Text from a stranger, as one short line that cannot steer a terminal. */
    public static String printable(String text) {
        String line = text.replaceAll("[\\p{Cc}\\p{Cf}]+", " ").strip();
        return line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line;
    }

    /** UTF-8, or UTF-16 with a byte order mark. The mark is dropped. */
    public static String decode(byte[] content, String what) {
        int start = content.length < 2
                ? 0
                : Short.toUnsignedInt(ByteBuffer.wrap(content).getShort());
        try {
            String text = (start == 0xFEFF || start == 0xFFFE ? StandardCharsets.UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(content))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new OperationFailure(what + " is not text in UTF-8 or UTF-16", e);
        }
    }
}
