package dev.pintle.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.library.Pintle;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.logging.SystemStreamLog;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.junit.jupiter.api.Test;

/** A login that the user names is never dropped in silence. */
class LoginsTest {
    @Test
    void aNamedServerNeedsAWholeLogin() {
        Server server = new Server();
        server.setId("charts");
        server.setPassword("token");
        Settings settings = new Settings();
        settings.addServer(server);
        UserSettings user = new UserSettings(settings, request -> {
            throw new AssertionError("nothing is to be decrypted");
        });

        assertThatThrownBy(() -> user.requireLogin("charts")).hasMessageContaining("needs a <username>");
        assertThatThrownBy(() -> user.requireLogin("other")).hasMessage("settings.xml has no server \"other\"");
    }

    @Test
    void aServerIdWithoutARegistryGetsAWarning() throws IOException {
        List<String> warnings = new ArrayList<>();
        DependencyBuildMojo goal = new DependencyBuildMojo();
        goal.serverId = "charts";
        goal.setLog(new SystemStreamLog() {
            @Override
            public void warn(CharSequence content) {
                warnings.add(content.toString());
            }
        });
        try (Scratch folder = new Scratch();
                Pintle pintle = Pintle.builder()
                        .environment(Map.of("HOME", folder.path().toString()))
                        .build()) {
            folder.write("Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}");
            goal.run(pintle, ChartEntry.findIn(folder.path()).get(0));
        }

        assertThat(warnings).singleElement().asString().contains("serverId is not used");
    }
}
