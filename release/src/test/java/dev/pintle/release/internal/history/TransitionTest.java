package dev.pintle.release.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransitionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSTALL  | ''                  | 0 | 0 | 1 deployed
            INSTALL  | failed              | 0 | 0 | 2 deployed
            INSTALL  | uninstalled         | 0 | 0 | 1 superseded, 2 deployed
            UPGRADE  | deployed failed     | 1 | 0 | 1 superseded, 3 deployed
            UPGRADE  | deployed deployed   | 2 | 0 | 1 superseded, 2 superseded, 3 deployed
            UPGRADE  | failed              | 1 | 0 | 1 superseded, 2 deployed
            UPGRADE  | failed              | 1 | 1 | 2 deployed
            ROLLBACK | deployed failed     | 2 | 0 | 1 superseded, 3 deployed
            ROLLBACK | uninstalled         | 1 | 0 | 2 deployed
            """)
    void aSuccessSupersedesBeforeItDeploys(
            Operation operation, String statuses, int base, int maxHistory, String writes) {
        Transition transition = transition(operation, statuses, base, maxHistory);
        List<Revision> all = new ArrayList<>(transition.atStart());
        all.addAll(transition.onSuccess(pending(transition)));
        assertThat(summary(all)).isEqualTo(writes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSTALL  | PRE_HOOKS  | 2 failed               | Release "r" failed: failed pre-install: why
            INSTALL  | RECORD     | 2 failed               | Release "r" failed: why
            INSTALL  | WAIT       | 2 failed               | Release "r" failed: why
            UPGRADE  | APPLY      | 2 failed               | Upgrade "r" failed: why
            UPGRADE  | POST_HOOKS | 2 failed               | Upgrade "r" failed: post-upgrade hooks failed: why
            ROLLBACK | PRE_HOOKS  | 2 failed               | Rollback "r" failed: why
            ROLLBACK | APPLY      | 1 superseded, 2 failed | Rollback "r" failed: why
            ROLLBACK | WAIT       | 2 failed               | Release "r" failed: why
            """)
    void aFailureNeverStaysPending(Operation operation, Operation.Stage stage, String writes, String description) {
        Transition transition = transition(operation, "deployed", 1, 0);
        List<Revision> all = transition.onFailure(pending(transition), stage, operation.reason(stage, "why"));
        assertThat(summary(all)).isEqualTo(writes);
        assertThat(all).last().extracting(Revision::description).isEqualTo(description);
    }

    private static Transition transition(Operation operation, String statuses, int base, int maxHistory) {
        History history = Histories.of(statuses);
        return new Transition(
                operation, history, base == 0 ? null : history.revisions().get(base - 1), maxHistory, "done");
    }

    private static Revision pending(Transition transition) {
        return Histories.release(transition.history().nextRevision(), transition.operation().pending);
    }

    private static String summary(List<Revision> writes) {
        return writes.stream()
                .map(release -> release.number() + " " + release.status())
                .collect(Collectors.joining(", "));
    }
}
