package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.PintleException.Kind;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;

class RegistryFailureKindsIT extends WithAWorkspace {
    @Test
    void aRealRegistryTellsAMissingLoginFromAMissingChart() {
        for (OciRegistry registry : List.of(OciRegistry.BASIC, OciRegistry.TOKEN)) {
            ChartReference chart = ChartReference.of(freshPath(registry) + "/a:1.0.0");
            assertThat(List.of(PLAIN, PLAIN.login(Account.USER, "wrong"), PLAIN.login(Account.USER, Account.PASSWORD)))
                    .map(access -> FailureKindsTest.failureOf(
                                    () -> run(repositories -> repositories.fetch(chart.access(access))))
                            .kind())
                    .as(registry.name())
                    .containsExactly(Kind.NO_CREDENTIALS, Kind.NO_CREDENTIALS, Kind.NOT_FOUND);
        }
    }
}
