package dev.pintle.support.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.support.internal.report.OperationFailure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @ParameterizedTest
    @CsvSource({
        "example.com, http://example.com, example.com:80",
        "HTTPS://me:secret@example.com/a%20b//, https://example.com/a%20b, example.com:443",
        "https://[::1]:6443, https://[::1]:6443, [::1]:6443"
    })
    void aUrlGetsItsDefaultsAndIsShownWithoutItsLogin(String url, String shown, String hostAndPort) {
        Address address = Address.parse(url, "server");

        assertThat(address).hasToString(shown);
        assertThat(address.hostAndPort()).isEqualTo(hostAndPort);
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://me:secret@", "https://me:secret@example.com:70000", "https://me:secret@a b"})
    void anErrorNamesTheSettingAndNotTheUrl(String url) {
        assertThatThrownBy(() -> Address.parse(url, "proxy-url"))
                .isInstanceOf(OperationFailure.class)
                .hasMessageContaining("proxy-url must be a URL")
                .hasMessageNotContaining("secret");
    }
}
