package dev.pintle.release.internal.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.process.Environment;
import dev.pintle.testbed.Workspace;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowsHomeTest {
    @ParameterizedTest
    @CsvSource({
        "home drive-path profile, -path, home",
        "drive-path profile, -path, drive-path",
        "profile, -path, profile",
        "drive profile, '', profile",
        "none, -path, home"
    })
    void theFirstFolderWithAKubeconfigIsHome(String withKubeconfig, String homePath, String chosen) {
        try (Workspace workspace = new Workspace()) {
            Stream.of(withKubeconfig.split(" ", -1)).forEach(folder -> workspace.write(folder + "/.kube/config", ""));
            Map<String, String> variables =
                    Map.of("HOME", "home", "HOMEDRIVE", "drive", "HOMEPATH", homePath, "USERPROFILE", "profile");
            assertThat(Kubeconfig.windowsHome(new Environment(variables, workspace.path(""))))
                    .isEqualTo(workspace.path(chosen));
        }
    }
}
