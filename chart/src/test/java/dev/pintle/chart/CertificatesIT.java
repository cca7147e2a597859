package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Snippets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The certificate functions, whose output is random and so cannot be recorded. */
class CertificatesIT {
    private final Program helm = Programs.helm();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "genCA \"ca\" 1",
                "genCAWithKey \"ca\" 1 (genPrivateKey \"ecdsa\")",
                "genCAWithKey \"ca\" 1 (genPrivateKey \"ed25519\")"
            })
    void eachSignsWithTheOthersAuthority(String authority) {
        for (List<Program> turns : List.of(List.of(helm, ChartCommands.PINTLE), List.of(ChartCommands.PINTLE, helm))) {
            String pair = Snippets.output(Snippets.job(
                            List.of("{{ $ca := " + authority + " }}{{ quote (b64enc $ca.Cert) (b64enc $ca.Key) }}"))
                    .runWith(turns.get(0)));
            String signing = "{{ (genSignedCert \"web\" nil nil 1 (buildCustomCert "
                    + pair.substring(1, pair.length() - 1) + ")).Cert }}";
            assertThat(Snippets.output(Snippets.job(List.of(signing)).runWith(turns.get(1))))
                    .startsWith("«-----BEGIN CERTIFICATE");
        }
    }
}
