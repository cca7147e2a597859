package dev.pintle.release.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.release.internal.storage.StoredRevision;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            deployed,                    1
            superseded deployed failed,  2
            deployed deployed,           2
            failed failed,               2
            failed superseded,           2
            deployed pending-upgrade,    another operation (install/upgrade/rollback) is in progress
            pending-install,             another operation (install/upgrade/rollback) is in progress
            deployed pending-rollback,   another operation (install/upgrade/rollback) is in progress
            superseded uninstalled,      "r" has no deployed releases
            uninstalling,                "r" has no deployed releases
            '',                          "r" has no deployed releases
            """)
    void anUpgradeStartsFromWhatIsDeployed(String history, String expected) {
        assertThat(Histories.outcome(() -> Histories.of(history).upgradeBase().revision()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            superseded failed deployed,  0,  2
            superseded failed deployed,  1,  1
            superseded failed deployed,  3,  3
            superseded failed deployed,  4,  release has no 4 version
            deployed,                    0,  release has no 0 version
            deployed pending-upgrade,    1,  another operation (install/upgrade/rollback) is in progress
            deployed,                   -1,  invalid release revision
            '',                          0,  release: not found
            """)
    void aRollbackGoesToTheRevisionBeforeTheLastWhateverItsStatus(String history, int wanted, String expected) {
        assertThat(Histories.outcome(
                        () -> Histories.of(history).rollbackTarget(wanted).revision()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',                false, true
            failed,            false, false
            failed,            true,  true
            uninstalled,       true,  true
            deployed,          true,  false
            pending-install,   true,  false
            """)
    void aNameIsReusedOnlyOnRequestAndAfterAnEnd(String history, boolean replaces, boolean isFree) {
        assertThat(Histories.outcome(() -> {
                    Histories.of(history).requireFreeName(replaces);
                    return "free";
                }))
                .isEqualTo(isFree ? "free" : "cannot reuse a name that is still in use");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            superseded superseded deployed | 0 | []
            superseded superseded deployed | 4 | []
            superseded superseded deployed | 3 | [1]
            superseded superseded deployed | 1 | [1, 2]
            deployed failed failed         | 2 | [2, 3]
            failed failed                  | 1 | [1, 2]
            """)
    void theOldestMakeRoomButNeverTheDeployedOne(String history, int maxHistory, String expected) {
        assertThat(Histories.of(history).surplus(maxHistory).stream()
                        .map(StoredRevision::revision)
                        .toList())
                .hasToString(expected);
    }
}
