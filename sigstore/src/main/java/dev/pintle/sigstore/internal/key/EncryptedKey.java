package dev.pintle.sigstore.internal.key;

import dev.pintle.sigstore.internal.format.DsseEnvelope;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.function.Supplier;
import org.bouncycastle.crypto.engines.XSalsa20Engine;
import org.bouncycastle.crypto.generators.SCrypt;
import org.bouncycastle.crypto.macs.Poly1305;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.ParametersWithIV;
import org.bouncycastle.util.Strings;

/** A private key in NaCl's secretbox, under a key that scrypt derives from the password. */
record EncryptedKey(JsonValue json) {
    /** The strongest setting that cosign writes, which takes 128 MiB. */
    private static final long MOST_COST = 1 << 17;

    private static final int BLOCK_SIZE = 8;
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 24;
    private static final int TAG_BYTES = 16;

    /** Returns PKCS #8. */
    byte[] open(Supplier<char[]> password) {
        byte[] salt = DsseEnvelope.decode(json.text("kdf", "salt"));
        byte[] nonce = DsseEnvelope.decode(json.text("cipher", "nonce"));
        byte[] box = DsseEnvelope.decode(json.text("ciphertext"));
        if (!json.text("kdf", "name").equals("scrypt")
                || !json.text("cipher", "name").equals("nacl/secretbox")) {
            throw new OperationFailure("it is not encrypted with scrypt and nacl/secretbox");
        } else if (nonce.length != NONCE_BYTES || box.length <= TAG_BYTES) {
            throw new OperationFailure("it is damaged");
        }
        int cost = cost();
        return unbox(
                box,
                nonce,
                SCrypt.generate(Strings.toUTF8ByteArray(password.get()), salt, cost, BLOCK_SIZE, 1, KEY_BYTES));
    }

    private int cost() {
        JsonValue given = json.at("kdf", "params");
        long cost = given.at("N").numberOr(0);
        if (cost < 2
                || cost > MOST_COST
                || Long.bitCount(cost) != 1
                || given.at("r").numberOr(0) != BLOCK_SIZE
                || given.at("p").numberOr(0) != 1) {
            throw new OperationFailure("its scrypt parameters are not cosign's: N must be a power of two up to "
                    + MOST_COST + ", r 8 and p 1");
        }
        return (int) cost;
    }

    /** The stream's first bytes are the key of the tag, and the rest decrypt. */
    private static byte[] unbox(byte[] box, byte[] nonce, byte[] key) {
        XSalsa20Engine stream = new XSalsa20Engine();
        stream.init(false, new ParametersWithIV(new KeyParameter(key), nonce));
        byte[] tagKey = new byte[KEY_BYTES];
        stream.processBytes(tagKey, 0, KEY_BYTES, tagKey, 0);
        byte[] plain = new byte[box.length - TAG_BYTES];
        byte[] tag = new byte[TAG_BYTES];
        Poly1305 mac = new Poly1305();
        mac.init(new KeyParameter(tagKey));
        mac.update(box, TAG_BYTES, plain.length);
        mac.doFinal(tag, 0);
        if (!MessageDigest.isEqual(tag, Arrays.copyOf(box, TAG_BYTES))) {
            throw new OperationFailure("decryption failed: the password is wrong");
        }
        stream.processBytes(box, TAG_BYTES, plain.length, plain, 0);
        return plain;
    }
}
