package dev.pintle.gotemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** The public API. What the language and the functions do is checked against Helm in the CLI's recorded cases. */
class GoTemplateTest {
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2024-02-29T12:00:00Z"), ZoneId.of("Asia/Tokyo"));

    @Test
    void aListCanBeTheDot() {
        GoTemplate template = GoTemplate.parse(
                "t", "{{ range $i, $item := . }}{{ upper $item }}{{ if not (last $i $) }},{{ end }}{{ end }}");
        assertThat(template.renderList(List.of("a", "b"), CLOCK)).isEqualTo("A,B");
        assertThat(GoTemplate.parse("t", "{{ last .list }}").render(Map.of("list", List.of(1, 2)), CLOCK))
                .isEqualTo("2");
    }

    @Test
    void takesJavaValuesAndGivesText() {
        GoTemplate template =
                GoTemplate.parse("t", "{{ upper .é }} {{ len .é }} {{ typeOf .n }} {{ .ratio }} {{ toJson .list }}");
        assertThat(template.render(
                        Map.of("é", "ü", "n", 1, "ratio", 0.1f, "list", List.of(true, Map.of("a", "b"))), CLOCK))
                .isEqualTo("Ü 2 int64 0.1 [true,{\"a\":\"b\"}]");
    }

    @Test
    void readsTheTimeAndZoneFromTheClock() {
        assertThat(GoTemplate.parse("t", "{{ now }} {{ ago 1709207940 }}").render(Map.of(), CLOCK))
                .isEqualTo("2024-02-29 21:00:00 +0900 JST 1m0s");
    }

    @Test
    void errorsNameTheLine() {
        assertThatThrownBy(() -> GoTemplate.parse("é", "\n{{ env \"HOME\" }}"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("template: é:2: function \"env\" not defined");
        assertThatThrownBy(() -> GoTemplate.parse("t", "\n\n{{ div 1 0 }}").render(Map.of(), CLOCK))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("t:3:3");
    }

    @Test
    void refusesValuesThatGoHasNoTypeFor() {
        assertThatThrownBy(() -> GoTemplate.parse("t", "").render(Map.of("a", CLOCK), CLOCK))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Property(seed = "1", tries = 500)
    void anyTemplateRendersOrFailsCleanly(@ForAll("templates") String text) {
        try {
            assertThat(GoTemplate.parse("t", text).render(Map.of("a", List.of(1)), CLOCK))
                    .isNotNull();
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("template: t:");
        }
    }

    @Provide
    Arbitrary<String> templates() {
        Arbitrary<String> words = Arbitraries.of(
                "if", "else", "end", "range", "with", "define", "block", "break", ".", ".a", "$", "$x", ":=", ",", "|",
                "(", ")", "1", "\"s\"", "nil", "len", "index", "-", "/*", "'", "é");
        return words.list()
                .ofMaxSize(4)
                .map(action -> "{{" + String.join(" ", action) + "}}")
                .list()
                .ofMaxSize(4)
                .map(actions -> String.join("x", actions));
    }
}
