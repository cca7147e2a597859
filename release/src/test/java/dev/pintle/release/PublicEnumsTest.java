package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.HookEvent;
import dev.pintle.chart.PintleException;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.RevisionStatus;
import dev.pintle.release.internal.preflight.Problem;
import dev.pintle.release.internal.report.Events;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.FailureKind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The public enums are mapped to and from their internal twins by name. */
class PublicEnumsTest {
    @Test
    void haveTheConstantsOfTheirTwins() {
        assertThat(namesOf(PintleException.Kind.values())).isEqualTo(namesOf(FailureKind.values()));
        assertThat(namesOf(Status.values())).isEqualTo(namesOf(RevisionStatus.values()));
        assertThat(namesOf(ObjectState.values())).isEqualTo(namesOf(Events.Progress.values()));
        assertThat(namesOf(KeepReason.values())).isEqualTo(namesOf(Events.Keep.values()));
        assertThat(namesOf(ReleasePlan.Problem.Kind.values())).isEqualTo(namesOf(Problem.Kind.values()));
    }

    @Test
    void hooksAreSpelledAsHelmDoes() {
        assertThat(List.of(Hook.Phase.values()))
                .map(Hook.Phase::toString)
                .containsExactly("", "Running", "Succeeded", "Failed", "Unknown");
        Hook hook = new Hook(new HookRecord(JsonValue.EMPTY
                .with("events", List.of("pre-install", "test"))
                .with("last_run", Map.of("phase", "Paused"))));
        assertThat(hook.events()).containsExactly(HookEvent.PRE_INSTALL, HookEvent.TEST);
        assertThat(hook.phase()).isEqualTo(Hook.Phase.UNKNOWN);
    }

    private static List<String> namesOf(Enum<?>[] constants) {
        return Arrays.stream(constants).map(Enum::name).toList();
    }
}
