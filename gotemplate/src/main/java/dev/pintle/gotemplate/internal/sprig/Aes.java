package dev.pintle.gotemplate.internal.sprig;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Sprig's format: AES-256-CBC keyed by the zero-padded password, as base64 with the IV first. */
final class Aes {
    private static final int BLOCK = 16;

    private Aes() {}

    static String encrypt(SecureRandom random, String password, String text) {
        if (text.isEmpty()) {
            return "";
        }
        String iv = GoString.of(RandomFunctions.bytes(random, BLOCK));
        return BaseCodecs.encode64(iv + apply(Cipher.ENCRYPT_MODE, "AES/CBC/PKCS5Padding", password, iv, text));
    }

    /** Sprig trusts the last byte to be the length of the padding, so a wrong password may give garbage. */
    static String decrypt(String password, String encoded) {
        if (encoded.isEmpty()) {
            return "";
        }
        String message = BaseCodecs.decode64(encoded);
        if (message.length() <= BLOCK || message.length() % BLOCK != 0) {
            throw new GoError("the text is not the output of encryptAES");
        }
        String padded = apply(
                Cipher.DECRYPT_MODE,
                "AES/CBC/NoPadding",
                password,
                message.substring(0, BLOCK),
                message.substring(BLOCK));
        int length = padded.length() - padded.charAt(padded.length() - 1);
        if (length < 0) {
            throw new GoError("wrong password, or damaged text");
        }
        return padded.substring(0, length);
    }

    private static String apply(int mode, String transformation, String password, String iv, String input) {
        try {
            Cipher cipher = Cipher.getInstance(transformation);
            cipher.init(
                    mode,
                    new SecretKeySpec(Arrays.copyOf(GoString.bytes(password), 32), "AES"),
                    new IvParameterSpec(GoString.bytes(iv)));
            return GoString.of(cipher.doFinal(GoString.bytes(input)));
        } catch (GeneralSecurityException e) {
            throw new GoError("AES failed: " + e.getMessage(), e);
        }
    }
}
