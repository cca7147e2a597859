package dev.pintle.testbed;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Both programs are stand-ins here, which print one line for each input. */
class DifferentialTest {
    private final Random mapOrder = new Random(1);
    private final Program varyingHelm = printing(inputs -> mapOrder.nextBoolean() ? "ab" : "ba");

    @Test
    void excusesAResultThatSomeRunOfHelmGives() {
        check(printing(inputs -> "ab"), varyingHelm);
    }

    @Test
    void reportsAResultThatNoRunOfHelmGives() {
        assertThatThrownBy(() -> check(printing(inputs -> "wrong"), varyingHelm))
                .hasMessageContaining("Pintle: wrong");
    }

    @Test
    void reportsADifferenceThatShowsOnlyInABatch() {
        Program pintle = printing(inputs -> inputs.size() > 1 ? "leaked" : "ab");
        assertThatThrownBy(() -> check(pintle, varyingHelm))
                .hasMessageContainingAll("only together: [input, input]", "Pintle: leaked");
    }

    private static Program printing(Function<List<String>, String> line) {
        return call -> new Program.Result(
                0,
                call.arguments().stream()
                        .map(input -> line.apply(call.arguments()) + "\n")
                        .collect(joining()),
                "");
    }

    private static void check(Program pintle, Program helm) {
        new Differential<String>(pintle, helm, inputs -> new Job(Map.of(), inputs)).check(80, 16, random -> "input");
    }
}
