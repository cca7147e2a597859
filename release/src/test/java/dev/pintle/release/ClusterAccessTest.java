package dev.pintle.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.release.internal.transport.Transport;
import dev.pintle.testbed.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ClusterAccessTest {
    @AutoClose
    private final Scratch folder = new Scratch();

    private final ClusterAccess.Builder access = ClusterAccess.builder().workingFolder(folder.path());

    @Test
    void theContextComesFromTheEnvironmentOrTheBuilder() {
        folder.write("config", """
                current-context: one
                clusters: [{name: c, cluster: {server: "https://a.test", insecure-skip-tls-verify: true}}]
                contexts:
                - {name: one, context: {cluster: c, namespace: first}}
                - {name: two, context: {cluster: c, namespace: second}}
                """);
        assertThat(access.build().namespace()).isEqualTo("default");
        ClusterAccess first = access.environment(Map.of("KUBECONFIG", "config"))
                .kubeconfig(Path.of(""))
                .build();
        ClusterAccess second = access.environment(Map.of())
                .kubeconfig(Path.of("config"))
                .context("two")
                .build();

        assertThat(List.of(first.namespace(), second.namespace())).containsExactly("first", "second");
        try (Transport transport = second.connect()) {
            assertThat(transport.server()).isEqualTo("https://a.test");
        }
    }

    @Test
    void flagsAloneAreCheckedLikeAKubeconfig() {
        access.apiServer("https://a.test");

        assertThatThrownBy(access.caFile(Path.of("none.pem")).build()::connect)
                .hasMessageContaining(folder.path().resolve("none.pem") + ": no such file or directory");
        assertThatThrownBy(access.impersonate("", List.of("admins")).build()::connect)
                .hasMessageContaining("without impersonating a user");
    }

    @Test
    void itsTextShowsNoCredentials() {
        access.environment(Map.of("KEY", "secret"))
                .token("secret")
                .apiServer("https://me:secret@a.test")
                .context("staging");

        assertThat(access.build().toString()).contains("staging").doesNotContain("secret");
    }
}
