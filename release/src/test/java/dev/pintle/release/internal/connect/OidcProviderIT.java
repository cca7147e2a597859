package dev.pintle.release.internal.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OidcProviderIT extends WithAnIdentityProvider {
    static Stream<String> kubeconfigs() {
        return Stream.of(KUBECONFIG, AS_JSON, "\uFEFF" + KUBECONFIG.replace("\n", "\r\n"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("kubeconfigs")
    void helmAndKubectlUseTheTokenThatWasSaved(String kubeconfig) throws Exception {
        Map<Program, List<String>> commands =
                Map.of(Programs.helm(), List.of("list"), Programs.named("kubectl"), List.of("get", "--raw", "/"));
        Path file = write("config", kubeconfig);
        Workstation.fetch(desk.connect(""));
        commands.forEach((program, arguments) -> {
            desk.server.calls.clear();
            Program.Result result = program.run(Program.Call.in(desk.folder, arguments)
                    .with("KUBECONFIG", file.toString())
                    .with("HELM_CONFIG_HOME", desk.folder.resolve("helm").toString()));
            assertThat(desk.server.calls)
                    .as(result.err())
                    .map(WithAnIdentityProvider::bearer)
                    .containsOnly(issued(1));
        });
        assertThat(refreshes).hasValue(1);
    }
}
