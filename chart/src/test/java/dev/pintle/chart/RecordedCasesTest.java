package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.internal.render.HelmFunctions;
import dev.pintle.gotemplate.internal.function.GoFunction;
import dev.pintle.testbed.CommandCases;
import dev.pintle.testbed.SnippetCases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our inputs, and what real Helm printed for them. These run with no Helm installed. */
class RecordedCasesTest {
    private static final Path CASES = Path.of("src/test/resources");

    /** Usual input, empty, nil, the wrong type and non-ASCII. */
    private static final int CASES_PER_FUNCTION = 5;

    @TestFactory
    Stream<DynamicContainer> snippets() throws IOException {
        return files("snippets").stream()
                .map(file -> DynamicContainer.dynamicContainer(
                        file.toString(), SnippetCases.tests(file, ChartCommands.PINTLE)));
    }

    @TestFactory
    Stream<DynamicTest> functionsFromHelmsMainBranch() throws IOException {
        return SnippetCases.tests(
                Files.readAllLines(CASES.resolve("unrecorded/durations.cases")), ChartCommands.PINTLE);
    }

    @TestFactory
    Stream<DynamicContainer> commands() throws IOException {
        return files("commands").stream()
                .map(file -> DynamicContainer.dynamicContainer(
                        file.toString(), CommandCases.tests(file, ChartCommands.PINTLE)));
    }

    @Test
    void everyFunctionHasCases() throws IOException {
        List<String> snippets = allSnippets();
        assertThat(HelmFunctions.TABLE.names()).allSatisfy(name -> {
            GoFunction function = HelmFunctions.TABLE.function(name);
            Pattern call = Pattern.compile("(^|~ |[({|] ?)" + name + "($|[ ).])");
            assertThat(snippets.stream().filter(call.asPredicate()).count())
                    .as(name)
                    .isGreaterThanOrEqualTo(
                            function.params().isEmpty() && function.rest() == null ? 2 : CASES_PER_FUNCTION);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if",
                "else",
                "else if",
                "with",
                "else with",
                "range",
                "break",
                "continue",
                "define",
                "template",
                "block",
                "/*"
            })
    void everyActionHasCases(String action) throws IOException {
        assertThat(allSnippets())
                .filteredOn(snippet -> snippet.contains("{{ " + action + " ") || snippet.contains("{{" + action))
                .hasSizeGreaterThanOrEqualTo(CASES_PER_FUNCTION);
    }

    private static List<String> allSnippets() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String folder : List.of("snippets", "unrecorded")) {
            for (Path file : files(folder)) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines.stream().filter(SnippetCases::isSnippet).toList();
    }

    private static List<Path> files(String folder) throws IOException {
        try (Stream<Path> files = Files.list(CASES.resolve(folder))) {
            return files.sorted().toList();
        }
    }
}
