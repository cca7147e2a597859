package dev.pintle.chart.generated;

import dev.pintle.chart.ChartCommands;
import dev.pintle.testbed.Differential;
import dev.pintle.testbed.Snippets;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded inputs, run through Pintle and real Helm side by side. */
class GeneratedInputsIT {
    private static final int PER_CALL = 250;

    @Test
    void readingYaml() {
        data(4000, DataGenerators::yamlReading);
    }

    @Test
    void readingJson() {
        data(1000, DataGenerators::jsonReading);
    }

    @ParameterizedTest
    @CsvSource({"toYaml, 3000", "toJson, 2000", "toYamlPretty, 1000", "toPrettyJson, 300", "toToml, 1000"})
    void writing(String function, int count) {
        data(count, generators -> generators.writing(function));
    }

    @Test
    void printf() {
        functions(4000, FunctionGenerators::printf);
    }

    @Test
    void semver() {
        functions(2000, FunctionGenerators::semver);
    }

    @Test
    void strings() {
        functions(2000, FunctionGenerators::strings);
    }

    @Test
    void decoding() {
        functions(500, FunctionGenerators::decoding);
    }

    @Test
    void regexps() {
        functions(1000, FunctionGenerators::regexps);
    }

    @Test
    void merges() {
        functions(1000, FunctionGenerators::merges);
    }

    @Test
    void dates() {
        functions(1000, FunctionGenerators::dates);
    }

    @Test
    void urls() {
        functions(400, FunctionGenerators::urls);
    }

    @Test
    void globs() {
        functions(300, FunctionGenerators::globs);
    }

    @Test
    void setFlags() {
        new Differential<>(ChartCommands.PINTLE, ChartGenerators::setJob)
                .check(2000, 50, random -> new ChartGenerators(new Dice(random)).setFlags());
    }

    @ParameterizedTest
    @CsvSource({"200, 1", "1000, 5"})
    void subchartTrees(int count, int perCall) {
        new Differential<>(ChartCommands.PINTLE, ChartGenerators::treeJob)
                .check(count, perCall, random -> new ChartGenerators(new Dice(random)).tree());
    }

    private static void data(int count, Function<DataGenerators, String> generator) {
        new Differential<>(ChartCommands.PINTLE, Snippets::job)
                .check(count, PER_CALL, random -> generator.apply(new DataGenerators(new Dice(random))));
    }

    private static void functions(int count, Function<FunctionGenerators, String> generator) {
        new Differential<>(ChartCommands.PINTLE, Snippets::job)
                .check(count, PER_CALL, random -> generator.apply(new FunctionGenerators(new Dice(random))));
    }
}
