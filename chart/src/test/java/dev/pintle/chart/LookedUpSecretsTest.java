package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.internal.render.RenderAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LookedUpSecretsTest {
    /** Without its kind, as a client gives the items of a list. */
    private static final Map<String, ?> SECRET = Map.of("data", Map.of("word", "Y29ycmVjdC1ob3JzZS00Mg=="));

    private static final String WORD = "{{ $word := (lookup `v1` `Secret` `n` `m`).data.word | b64dec }}";

    private final RenderRequest.Builder request = RenderRequest.builder()
            .lookup((apiVersion, kind, namespace, name) -> name.isEmpty() ? Map.of("items", List.of(SECRET)) : SECRET);

    @ParameterizedTest
    @ValueSource(
            strings = {
                WORD + "{{ fail (print `got ` $word) }}",
                WORD + "got: [{{ $word }}",
                "{{ range (lookup `v1` `Secret` `n` ``).items }}{{ $w := .data.word }}{{ $_ := unset . `data` }}{{ fail (b64dec $w) }}{{ end }}"
            })
    void anErrorMasksWhatWasFound(String template) {
        assertThatThrownBy(() -> TestCharts.of("templates/a.yaml", template).render(request.build()))
                .isInstanceOfSatisfying(
                        ChartException.class,
                        e -> assertThat(e.getMessage() + e.explanation())
                                .contains("***")
                                .doesNotContain("correct-horse"));
    }

    @Test
    void anExplanationMasksItToo() {
        Rendering rendering = TestCharts.of("templates/a.yaml", WORD + "kind: A\ngot: {{ $word }}")
                .render(request.build())
                .withoutHooks();
        assertThat(rendering.explain(rendering.manifests().get(0), "got").toString())
                .contains("got: ***")
                .doesNotContain("correct-horse");
    }

    @Test
    void aSecretThatIsFoundOftenIsKeptOnce() {
        List<Map<String, ?>> kept = new ArrayList<>();
        RenderAccess.onSecretFound(request, kept::add);
        TestCharts.of("templates/a.yaml", "{{ range until 50 }}" + WORD + "{{ end }}")
                .render(request.build());
        assertThat(kept).hasSize(1);
    }
}
