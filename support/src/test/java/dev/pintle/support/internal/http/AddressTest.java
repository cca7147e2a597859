package dev.pintle.support.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @ParameterizedTest
    @CsvSource({
        "example.com, http://example.com, example.com:80",
        "HTTPS://me:secret@example.com/a%20b//, https://example.com/a%20b, example.com:443",
        "https://my_api.test:/?a#b, https://my_api.test, my_api.test:443",
        "https://b%C3%BCcher.test, https://xn--bcher-kva.test, xn--bcher-kva.test:443",
        "socks5://[fe80::1%25en0], socks5://[fe80::1%25en0], [fe80::1%25en0]:1080",
        "https://[::1]:6443, https://[::1]:6443, [::1]:6443"
    })
    void aUrlGetsItsDefaultsAndIsShownWithoutItsLogin(String url, String shown, String hostAndPort) {
        Address address = Address.parse(url, "server");

        assertThat(address).hasToString(shown);
        assertThat(address.hostAndPort()).isEqualTo(hostAndPort);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://me:secret@",
                "https://me:secret@example.com:70000",
                "https://me:secret@a b",
                "https://me:secret/x@a",
                "https://[::1"
            })
    void anErrorNamesTheSettingAndNotTheUrl(String url) {
        assertThatThrownBy(() -> Address.parse(url, "proxy-url"))
                .isInstanceOf(OperationFailure.class)
                .hasMessageContaining("proxy-url must be a URL")
                .hasMessageNotContaining("secret");
    }

    @Test
    void noTextCrashesTheParserOrShowsThePassword() {
        Random random = new Random(Long.getLong("pintle.seed", 1));
        for (int i = 0; i < 5000; i++) {
            boolean isProxy = random.nextBoolean();
            String password = noise(random) + "secret" + noise(random);
            // In a server's URL, these would end the login, as they do in Go.
            String url = (random.nextBoolean() ? "https://" : "") + "me0:x"
                    + (isProxy ? password : password.replaceAll("[/?#]", "")) + "@" + noise(random);
            String shown;
            try {
                Address address = isProxy ? Address.parseProxy(url, "url") : Address.parse(url, "url");
                shown = address + " " + address.bareHost() + " " + address.loginAs("Login") + " "
                        + new Header("Host", address.authority()).value();
                assertThat(Address.parse(address.toString(), "url")).as(url).isEqualTo(address.withoutLogin());
            } catch (OperationFailure e) {
                shown = assertThat(e)
                        .as(url)
                        .hasMessageContaining("url must be a URL")
                        .actual()
                        .toString();
            }
            assertThat(shown).as(url).doesNotContain("secret");
        }
    }

    private static String noise(Random random) {
        String[] parts = "a,a,b.test,_,.,:,:80,:99999,@,/,//,?,#,%,%2,%40,%ff,%0a,[,],[::1], ,\n,é,。,😀,\ud800,$,\\"
                .split(",", -1);
        return random.ints(random.nextInt(5), 0, parts.length)
                .mapToObj(index -> parts[index])
                .collect(Collectors.joining());
    }
}
