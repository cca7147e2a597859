package dev.pintle.testbed.twins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import java.util.List;

/** Checks the lines that follow a command in a {@link Scenario}. */
record Expectations(Scenario.Step step, String who) {
    void checkResult(Program.Result result) {
        String err = Masks.timesAndIds(result.err());
        assertThat(err).as(who).doesNotContain("a fault in Pintle");
        assertThat(result.failed())
                .as("whether %s failed%n%s", who, err)
                .isEqualTo(!step.details("!").isEmpty());
        for (String sign : List.of("!", "?")) {
            step.details(sign)
                    .forEach(text ->
                            assertThat(err).as("standard error of " + who).contains(text));
        }
        String out = Masks.output(result.text());
        step.details("|")
                .forEach(text -> assertThat(out).as("standard output of " + who).contains(text));
    }

    void check(Seat.Outcome outcome) {
        checkResult(outcome.result());
        List<String> snapshot = outcome.snapshot();
        step.details("+").forEach(wanted -> checkPresence(snapshot, wanted, true));
        step.details("-").forEach(unwanted -> checkPresence(snapshot, unwanted, false));
    }

    private void checkPresence(List<String> snapshot, String objectAndText, boolean expected) {
        String[] parts = objectAndText.split(" ", 2);
        String text = parts.length > 1 ? parts[1] : "";
        List<String> lines = snapshot.stream()
                .filter(line -> line.startsWith(parts[0] + " "))
                .toList();
        if (lines.stream().anyMatch(line -> line.contains(text)) != expected) {
            List<String> shown = lines.stream()
                    .filter(line -> !line.contains(".release.chart."))
                    .toList();
            throw new AssertionError(
                    who + (expected ? " did not leave " : " left ") + objectAndText + "\n" + String.join("\n", shown));
        }
    }
}
