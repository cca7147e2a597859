package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class P256ProviderTest {
    private static final String ALGORITHM = "SHA256withECDSA";

    @Test
    void judgesSignaturesAsTheJdkDoes() throws GeneralSecurityException {
        Random random = new Random(256);
        for (int i = 0; i < 50; i++) {
            KeyPair keys = i % 4 < 2 ? keysOn("secp256r1") : ourKeysOn("secp256r1");
            byte[] text = new byte[1 + random.nextInt(200)];
            random.nextBytes(text);
            byte[] signature = sign(i % 2 == 0 ? ours() : jdks(), keys, text);
            assertThat(List.of(verifies(ours(), keys, text, signature), verifies(jdks(), keys, text, signature)))
                    .containsOnly(true);

            assertThat(verifies(ours(), keysOn("secp256r1"), text, signature))
                    .as("another key")
                    .isFalse();
            byte[] changed = random.nextBoolean() ? text : signature;
            changed[random.nextInt(changed.length)] ^= (byte) (1 << random.nextInt(8));
            assertThat(verifies(ours(), keys, text, signature))
                    .as("a changed bit")
                    .isFalse();
        }
    }

    @Test
    void aSignatureOfZerosIsNone() throws GeneralSecurityException {
        assertThat(verifies(
                        ours(), keysOn("secp256r1"), new byte[1], HexFormat.of().parseHex("3006020100020100")))
                .isFalse();
    }

    @Test
    void leavesOtherCurvesToTheNextProvider() throws GeneralSecurityException {
        KeyPair keys = keysOn("secp384r1");

        assertThatThrownBy(() -> ourKeysOn("secp384r1")).isInstanceOf(InvalidAlgorithmParameterException.class);

        assertThatThrownBy(() -> ours().initVerify(keys.getPublic())).isInstanceOf(InvalidKeyException.class);
        assertThatThrownBy(() -> ours().initSign(keys.getPrivate())).isInstanceOf(InvalidKeyException.class);
    }

    private static Signature ours() throws GeneralSecurityException {
        return Signature.getInstance(ALGORITHM, new P256Provider());
    }

    private static Signature jdks() throws GeneralSecurityException {
        return Signature.getInstance(ALGORITHM, "SunEC");
    }

    private static KeyPair keysOn(String curve) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec(curve));
        return generator.generateKeyPair();
    }

    private static KeyPair ourKeysOn(String curve) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC", new P256Provider());
        generator.initialize(new ECGenParameterSpec(curve));
        return generator.generateKeyPair();
    }

    private static byte[] sign(Signature signer, KeyPair keys, byte[] text) throws GeneralSecurityException {
        signer.initSign(keys.getPrivate());
        signer.update(text);
        return signer.sign();
    }

    private static boolean verifies(Signature verifier, KeyPair keys, byte[] text, byte[] signature)
            throws GeneralSecurityException {
        verifier.initVerify(keys.getPublic());
        verifier.update(text);
        return verifier.verify(signature);
    }
}
