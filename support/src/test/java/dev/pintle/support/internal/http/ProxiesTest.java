package dev.pintle.support.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.process.Environment;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which proxy is chosen. No request is made. */
class ProxiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://a.test      | HTTPS_PROXY=p:1 https_proxy=q:2 | http://p:1
            https://a.test      | https_proxy=http://q:2          | http://q:2
            https://a.test      | HTTP_PROXY=p:1 ALL_PROXY=p:1    |
            http://a.test       | http_proxy=p:1 HTTPS_PROXY=q:2  | http://p:1
            https://a.test      | HTTPS_PROXY=p:1 no_proxy=a.test |
            https://localhost   | HTTPS_PROXY=p:1                 |
            https://127.0.0.2   | HTTPS_PROXY=socks5://p:1        |
            https://[::1]       | HTTPS_PROXY=p:1                 |
            """)
    void theVariablesAreReadAsGoReadsThem(String server, String variables, String proxy) {
        Map<String, String> set = Stream.of(variables.split(" ", -1))
                .collect(Collectors.toMap(each -> each.replaceAll("=.*", ""), each -> each.replaceAll(".*=", "")));
        assertThat(choose(server, "", set)).isEqualTo(Optional.ofNullable(proxy));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.test             | *                  | true
            a.test             | x, A.test ,        | true
            b.a.test           | a.test             | true
            ba.test            | a.test             | false
            a.test             | .a.test            | false
            b.a.test           | .a.test            | true
            b.a.test           | *.a.test           | true
            a.test             | a.test:443         | true
            a.test:6443        | a.test:443         | false
            a.test             | ,                  | false
            192.0.2.7          | 192.0.2.7          | true
            192.0.2.7          | 2.7                | false
            192.0.2.7          | 192.0.2.0/29       | true
            192.0.2.8          | 192.0.2.0/29       | false
            192.0.2.7          | 192.0.2.0/99,a/b   | false
            [2001:db8::1]      | 2001:db8:0::1      | true
            [2001:db8::1]:6443 | [2001:db8::1]:6443 | true
            [2001:db8::1]      | 2001:db8::/32      | true
            [2001:db8::1]      | 0.0.0.0/0          | false
            """)
    void noProxyExemptsNamesAddressesAndBlocks(String host, String exemptions, boolean direct) {
        assertThat(choose("https://" + host, "", Map.of("HTTPS_PROXY", "p:1", "NO_PROXY", exemptions))
                        .isEmpty())
                .isEqualTo(direct);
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
