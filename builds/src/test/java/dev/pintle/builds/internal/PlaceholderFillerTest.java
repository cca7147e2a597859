package dev.pintle.builds.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceholderFillerTest {
    private static final Map<String, String> PROPERTIES = Map.of(
            "project.version",
            "1.10",
            "project.name",
            "it's \"Grüße\": #1",
            "project.description",
            "one\ntwo",
            "project.build",
            "7",
            "replicas",
            "3");

    private static String fill(String yaml, Map<String, String> properties) {
        PlaceholderFiller filler =
                new PlaceholderFiller(Set.of("replicas", "unset"), name -> Optional.ofNullable(properties.get(name)));
        return Budget.run(() -> filler.inYaml("values.yaml", yaml, null));
    }

    private static String fill(String yaml) {
        return GoString.text(fill(GoString.of(yaml), PROPERTIES));
    }

    @Test
    void fillsEachStyleAndLeavesTheRest() {
        assertThat(fill("""
                # Not ${project.version}, nor ${project.unknown}.
                é: ${project.version}   # stays text
                whole: ${project.build}
                flow: {a: ${project.version}, b: [v${project.version}, x]}
                single: &anchor '${project.name} isn''t ${HOME}'
                spring: ${server.port:8080} ${project.name:other} $${SHELL}
                escaped: $${project.version}
                count: ${replicas}
                text: "${replicas}"
                script: |
                  echo ${project.description}
                  echo ${PATH} ${project.version}
                ---
                later: ${project.version}
                """)).isEqualTo("""
                # Not ${project.version}, nor ${project.unknown}.
                é: "1.10"   # stays text
                whole: "7"
                flow: {a: "1.10", b: ["v1.10", x]}
                single: &anchor "it's \\"Grüße\\": #1 isn't ${HOME}"
                spring: ${server.port:8080} ${project.name:other} $${SHELL}
                escaped: "${project.version}"
                count: 3
                text: "3"
                script: |
                  echo one
                  two
                  echo ${PATH} 1.10
                ---
                later: "1.10"
                """);
    }

    @Test
    void readsFilesAsUsersSaveThem() {
        String yaml = "# é\r\na: 1\r\ntag: ${project.version}\r\n";
        String filled = GoString.of("# é\r\na: 1\r\ntag: \"1.10\"\r\n");
        for (byte[] saved : List.of(yaml.getBytes(UTF_8), ("\uFEFF" + yaml).getBytes(UTF_8), yaml.getBytes(UTF_16))) {
            assertThat(fill(GoString.of(saved), PROPERTIES)).isEqualTo(filled);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"project.verison", "unset"})
    void refusesAPlaceholderWithNoValue(String name) {
        assertThatThrownBy(() -> fill("a: 1\nb: ${" + name + "}"))
                .hasMessageContaining("${" + name + "} has no value")
                .hasMessageEndingWith("in values.yaml:2");
    }

    @Test
    void givesBackAnyTextInAnyStyle() {
        List<String> pieces = List.of(
                "1",
                "0",
                ".",
                "e",
                "true",
                "null",
                "~",
                " ",
                ": ",
                " #",
                "'",
                "\"",
                "\\",
                "$1",
                "\n",
                "\r",
                "\t",
                "{",
                "]",
                ",",
                "*",
                "&",
                "é",
                "世",
                "😀",
                "\u0085",
                "\u2028",
                "\u007f",
                "\uFEFF",
                "---",
                "${project.name}");
        Random random = new Random(20);
        for (int i = 0; i < 300; i++) {
            String value = random.ints(random.nextInt(5), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            String filled = fill(
                    "a: P\nb: 'P'\nc: \"P\"\nd: [P, {e: P}]\nf: x\n  P\n".replace("P", "${project.name}"),
                    Map.of("project.name", value));
            Dict read = ValuesFile.parse("values.yaml", filled);
            for (List<Object> path : List.<List<Object>>of(
                    List.of("a"), List.of("b"), List.of("c"), List.of("d", 0), List.of("d", 1, "e"))) {
                assertThat(new ValuePath(path).in(read).value()).as(filled).isEqualTo(GoString.of(value));
            }
            assertThat(read.get("f")).isEqualTo(GoString.of("x " + value));
        }
    }
}
