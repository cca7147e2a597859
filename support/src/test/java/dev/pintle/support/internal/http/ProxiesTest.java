package dev.pintle.support.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.process.Environment;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which proxy is chosen. No request is made. */
class ProxiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://a.example.com      | ''                    | true
            https://a.example.com      | *                     | false
            https://a.example.com      | other, EXAMPLE.com    | false
            https://example.com        | .example.com          | true
            https://a.example.com      | *.example.com         | false
            https://badexample.com     | example.com           | true
            https://example.com        | example.com:443       | false
            https://example.com:8443   | example.com:443       | true
            https://192.0.2.7          | 192.0.2.0/24          | false
            https://192.0.2.130        | 192.0.2.0/25          | true
            https://192.0.2.7          | 192.0.2.0/33          | true
            https://[2001:db8::1]      | 2001:db8::/32         | false
            https://[2001:db8::1]:8443 | [2001:db8:0::1]:8443  | false
            https://localhost          | ''                    | false
            https://127.0.0.2          | ''                    | false
            """)
    void noProxyExemptsByGosRules(String server, String noProxy, boolean isProxied) {
        assertThat(choose(server, "", Map.of("HTTPS_PROXY", "proxy:3128", "no_proxy", noProxy))
                        .isPresent())
                .isEqualTo(isProxied);
    }

    @Test
    void theSchemePicksTheVariableAndUpperCaseWins() {
        Map<String, String> variables = Map.of("HTTPS_PROXY", "upper", "https_proxy", "lower", "http_proxy", "plain");

        assertThat(choose("https://example.com", "", variables)).contains("http://upper");
        assertThat(choose("http://example.com", "", variables)).contains("http://plain");
    }

    @Test
    void aClustersOwnProxyIgnoresNoProxy() {
        assertThat(choose("https://localhost", "http://own:1", Map.of("NO_PROXY", "*")))
                .contains("http://own:1");
    }

    private static Optional<String> choose(String server, String own, Map<String, String> variables) {
        return Proxies.choose(Address.parse(server, "server"), own, new Environment(variables, Path.of("")))
                .map(Address::toString);
    }
}
