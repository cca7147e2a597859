package dev.pintle.release.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretMaskTest {
    @Test
    void aChangeShowsEvenIfTheSizeStays() {
        assertThat(masked("kind: Secret\ndata: {a: YQ==, b: YmI=}", "kind: Secret\ndata: {a: YQ==, b: Y2M=}"))
                .containsExactly(
                        "BOTH data:",
                        "BOTH   a: 'REDACTED # (1 bytes)'",
                        "BEFORE   b: '-------- # (2 bytes)'",
                        "AFTER   b: '++++++++ # (2 bytes)'",
                        "BOTH kind: Secret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kind: Secret\nstringData:\n  a: |\n    one\n    31337",
                "kind: Secret\nstringData: {a: 31337}",
                "kind: Secret\ndata: 31337",
                "kind: Secret\ndata: {a: {b: [31337]}}",
                "# was 31337\nkind: Secret\ndata: {a: eA==} # 31337",
                "kind: Secret\nmetadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '31337'}}",
                "kind: List\nitems: [{kind: ConfigMap}, {kind: Secret, stringData: {a: '31337'}}]",
                "{kind: List, items: [{kind: List, items: [{kind: Secret, stringData: {a: '31337'}}]}]}",
                "kind: SecretList\napiVersion: v1\nitems: [{stringData: {a: '31337'}}]",
            })
    void noShapeCarriesAValuePastTheMask(String manifest) {
        for (List<String> lines : List.of(masked("", manifest), masked(manifest, ""))) {
            assertThat(String.join("\n", lines)).contains(" bytes)").doesNotContain("31337");
        }
    }

    private static List<String> masked(String before, String after) {
        return ObjectPair.match(Document.allIn(before), Document.allIn(after), "default").stream()
                .flatMap(pair -> SecretMask.over(pair).edits(text -> text).stream())
                .map(edit -> edit.side() + " " + edit.text())
                .toList();
    }
}
