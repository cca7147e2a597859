package dev.pintle.release.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.release.internal.storage.StoredRevision;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeployedRevisionsTest {
    /** Beside the statuses, {@link Histories} knows the states that only the record itself tells. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            superseded deployed                           | [2]       | 2
            superseded failed deployed                    | [3]       | 3
            superseded failed deployed failed failed      | [5, 4, 3] | 3
            failed failed                                 | [2, 1]    | 0
            superseded superseded failed                  | [3, 2]    | 2
            deployed failed-and-superseded failed         | [3, 2, 1] | 1
            superseded failed-and-superseded failed       | [3, 2, 1] | 1
            superseded uninstalled                        | []        | 1
            superseded uninstalled-and-superseded failed  | [3]       | 2
            superseded failed uninstall-stopped           | [3]       | 3
            deployed uninstall-stopped                    | [2, 1]    | 1
            failed uninstall-stopped                      | [2, 1]    | 2
            """)
    void onlyWhatFollowsTheLastSuccessCounts(String statuses, String since, int lastGood) {
        DeployedRevisions revisions =
                new DeployedRevisions(Histories.of(statuses), stored -> Optional.of(Revision.of(stored)));
        assertThat(revisions.sinceLastDeployed().stream()
                        .map(StoredRevision::revision)
                        .toList())
                .hasToString(since);
        assertThat(revisions.lastGood().map(StoredRevision::revision).orElse(0)).isEqualTo(lastGood);
    }
}
