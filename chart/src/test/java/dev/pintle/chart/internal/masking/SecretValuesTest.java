package dev.pintle.chart.internal.masking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Values;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretValuesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "password",
                "DB_PASS",
                "DB_PW",
                "rootPassword",
                "SECRET_KEY_BASE",
                "encryptionKey",
                "AWS_CREDENTIALS",
                "--requirepass",
                "apiKey",
                "apiKeys",
                "APP_KEY",
                "secretId",
                "registryPullToken",
                "createUserPassword",
                "admin-token"
            })
    void theseNamesHoldSecrets(String name) {
        assertThat(SecretNames.isSecret(name)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "secretName",
                "existingSecret",
                "imagePullSecrets",
                "topologyKey",
                "PASSWORD_FILE",
                "tokenUrl",
                "bypass",
                "adminPasswordKey",
                "key"
            })
    void theseDoNot(String name) {
        assertThat(SecretNames.isSecret(name)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            postgres://shop:abc@db/x      | postgres://shop:***@db/x
            --db-password=abc --port=5432 | --db-password=*** --port=5432
            {"token": "a b", "n": 1}      | {"token": "***", "n": 1}
            url: x?token=abc&n=1          | url: x?token=***&n=1
            password: $(FROM_ENV)         | password: $(FROM_ENV)
            """)
    void whatStandsWhereAPasswordDoesIsMaskedUnseen(String text, String masked) {
        assertThat(new SecretValues().maskAllLikely(text)).isEqualTo(masked);
    }

    @Test
    void aValueIsFoundWhereItIsIndentedFoldedOrCutShort() {
        SecretValues secrets = new SecretValues();
        secrets.add("correct horse\nbattery staple");

        assertThat(secrets.mask("a: correct\n  horse\n  battery staple!\nb: `correct...`"))
                .isEqualTo("a: ***\n  ***\n  ***!\nb: `***...`");
    }

    @Test
    void valuesAndObjectsSayWhatIsSecret() {
        SecretFinder finder = new SecretFinder(new SecretValues());
        finder.inValues(Map.of(
                "pin", Map.of("password", 73914628.0),
                "env", List.of(Map.of("name", "API_TOKEN", "value", "from-a-pair")),
                "secrets", Map.of("stripe", "from-below", "mountPath", "some/where"),
                "tlsSecret", "shop-tls"));
        finder.inObject(Map.of(
                "kind",
                "Secret",
                "metadata",
                Map.of("name", "shop-tls"),
                "data",
                Map.of("a", "ZnJvbS1kYXRh", "host", "ZGIuZXhhbXBsZQ==")));

        assertThat(finder.found()
                        .mask("73914628 7.3914628e+07 from-a-pair from-below from-data some/where shop-tls db.example"))
                .isEqualTo("*** *** *** *** *** some/where shop-tls db.example");
    }

    @Test
    void aMereWordIsMaskedOnlyWhereItIsAValue() {
        SecretFinder finder = new SecretFinder(new SecretValues());
        List.of("release", "memory").forEach(finder::addDecrypted);
        finder.inValues(Map.of("password", "hunters"));

        assertThat(finder.found()
                        .mask("no such release in releases\nmemory: 1Gi\nmode: release\nhunters: using hunters"))
                .isEqualTo("no such release in releases\nmemory: 1Gi\nmode: ***\nhunters: using ***");
    }

    @Test
    void aLongRunOfOneCharacterIsMaskedAtOnce() {
        SecretValues secrets = new SecretValues();
        secrets.add("0".repeat(1_000_000));

        assertThat(secrets.mask("a" + "0".repeat(999_999) + "z")).isEqualTo("a***z");
    }

    @Test
    void aCommaInAPasswordDoesNotShowTheRest() {
        assertThatThrownBy(() -> Values.builder().set("db.password=abc,rest"))
                .hasMessageContaining("has no value")
                .hasMessageNotContaining("rest");
    }

    @Test
    void aPasswordThatLooksLikeAnAliasIsNotQuoted() {
        assertThatThrownBy(() -> Values.builder().yaml("db:\n  password: *hunter2\n"))
                .hasMessageContaining("unknown anchor '***'")
                .hasNoCause();
        assertThatThrownBy(() -> Values.builder().yaml("labels: *common\n"))
                .hasMessageContaining("unknown anchor 'common'");
    }

    @Test
    void shortAndEverydayValuesBlankNothing() {
        SecretValues secrets = new SecretValues();
        List.of("true", "5432", "admin", "postgres", "a: b\nenabled: true").forEach(secrets::add);

        assertThat(secrets.mask("image: postgres, port: 5432, enabled: true")).doesNotContain("*");
    }

    @Test
    void aValueIsFoundAsItIsAndWithinBase64() {
        Random random = new Random(18);
        for (int i = 0; i < 2_000; i++) {
            String secret = "#" + word(random, 9 + random.nextInt(20)) + "#";
            String text = word(random, random.nextInt(9)) + secret + word(random, random.nextInt(9));
            SecretValues secrets = new SecretValues();
            secrets.add(secret);

            assertThat(secrets.mask(text)).doesNotContain(secret).hasLineCount((int)
                    text.lines().count());
            assertThat(secrets.mask(Base64.getEncoder().encodeToString(text.getBytes(UTF_8))))
                    .contains("***");
        }
    }

    private static String word(Random random, int length) {
        return random.ints(length, 0, 10)
                .mapToObj(i -> "abZ9é密\"& \n".substring(i, i + 1))
                .collect(Collectors.joining());
    }
}
