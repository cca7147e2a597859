package dev.pintle.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.cluster.Api;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.kinds.KindTableWriter;
import dev.pintle.testbed.loopback.Background;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Holds the table of kinds, and the cases that {@link ValidatorTest} expects, to a real API server. */
class ValidatorIT {
    @Test
    void theServerGivesTheTableAndRefusesJustTheCasesWithAnError() {
        try (Cluster cluster = Cluster.startWithAllApis()) {
            Api api = cluster.api();
            assertThat(KindTableWriter.tableOf(api).lines().toList())
                    .as("what tools/kind-table would write")
                    .isEqualTo(ObjectCase.resource("internal/validate/kinds.txt")
                            .lines()
                            .toList());

            api.apply(
                    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.example.com",
                    ObjectCase.WIDGET_CRD);
            Background.await(
                    "the CRD", () -> api.find("/apis/example.com/v1/widgets").isPresent());
            assertThat(ObjectCase.all()).allSatisfy(each -> {
                Optional<Api.Refusal> refusal = api.dryRun(each.collection(), each.yaml());
                if (each.expected().isEmpty() || each.isWarning()) {
                    assertThat(refusal).isEmpty();
                } else {
                    assertThat(refusal.map(Api.Refusal::status).orElse(0)).isIn(400, 422);
                }
                if (each.isWarning()) {
                    assertThatThrownBy(() -> api.apply(each.collection() + "/a", each.yaml()))
                            .hasMessageContaining("must be of type");
                }
            });
        }
    }
}
