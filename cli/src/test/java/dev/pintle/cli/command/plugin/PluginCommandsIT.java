package dev.pintle.cli.command.plugin;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.WebServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Both tools take turns on one plugin folder, and print and leave the same. */
class PluginCommandsIT {
    private static final String ARCHIVE = "old-1.0.0.tgz";

    private static final String MANIFEST = """
            name: old
            version: 1.0.0
            command: $HELM_PLUGIN_DIR/bin/run
            hooks:
              install: echo in $HELM_PLUGIN_DIR
              update: echo up $HELM_PLUGIN_NAME
              delete: echo out; ls $(dirname $HELM_PLUGIN_DIR)
            """;

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    private final Path plugins = work.path("data/plugins");

    @BeforeEach
    void writePlugin() {
        work.write("src/plugin.yaml", MANIFEST);
        work.writeExecutable("src/bin/run", "#!/bin/sh\necho ran\n");
    }

    @Test
    void aFolderIsLinkedAndOutlivesItsPlugin() {
        assertSame(
                "plugin add src",
                "plugin ls",
                "old",
                "plugin install src",
                "plugin up old",
                "plugin list --type getter/v1",
                "plugin rm nope old");
        assertThat(work.path("src/bin/run")).exists();
    }

    @Test
    void eachToolInstallsAndVerifiesWhatTheOtherPackaged() {
        List<String> reports = new ArrayList<>();
        for (Program packer : List.of(Programs.helm(), InProcess.PINTLE)) {
            reports.add(pack(packer));
            assertSame("plugin verify " + ARCHIVE + trust(), "plugin verify src" + trust());
            assertInstalls(ARCHIVE + trust());
        }
        assertThat(reports.get(1)).isEqualTo(reports.get(0));
        assertSame("plugin package src --sign=false -d out", "plugin install out/" + ARCHIVE + trust());
        assertInstalls("out/" + ARCHIVE + " --verify=false");
    }

    @Test
    void theListTellsOfAKeptArchiveThatHasChanged() {
        pack(InProcess.PINTLE);
        work.helm("plugin install " + ARCHIVE + trust());
        Map.of(ARCHIVE, "mismatched", ARCHIVE + ".prov", "invalid").entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(damage -> {
                    work.write("data/plugins/" + damage.getKey(), "junk");
                    assertThat(work.pintle("plugin list").out())
                            .contains(damage.getValue() + " provenance")
                            .isEqualTo(work.helm("plugin list").out());
                });
    }

    @Test
    void aSourceUrlIsListed() {
        work.write(
                "p/plugin.yaml",
                "{apiVersion: v1, name: p, version: 1.0.0, type: cli/v1, runtime: subprocess, sourceURL: here}");
        assertThat(assertSame("plugin install p", "plugin list", "plugin uninstall p"))
                .contains("here");
    }

    @Test
    void gitTakesAVersionAndNeedsVerificationTurnedOff() {
        for (String command :
                List.of("init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a", "branch next")) {
            work.succeed(Programs.named("git"), "-C src " + command);
        }
        String install = "plugin install file://" + work.path("src");

        assertThat(work.refusal(install)).contains("--verify=false");
        assertThat(assertSame(
                        install + " --verify=false --version=9",
                        install + " --verify=false --version=next",
                        "plugin update old",
                        "plugin list",
                        "plugin uninstall old"))
                .contains("up old\nUpdated plugin: old\n");
    }

    @Test
    void aLoginReachesTheWebServer() {
        try (WebServer server = new WebServer()) {
            work.pintle("plugin package src --sign=false -d " + server.folder().path());
            server.requireLogin("/");
            String login = " --username " + Account.USER + " --password " + Account.PASSWORD;

            assertThat(work.pintle("plugin install --verify=false " + server.url() + "/" + ARCHIVE + login)
                            .out())
                    .contains("Installed plugin: old");
        }
    }

    private String pack(Program program) {
        return work.succeed(program, "plugin package src --key rsa@ --keyring " + GnuPg.file("secret.gpg"))
                .out();
    }

    private void assertInstalls(String source) {
        assertThat(assertSame("plugin install " + source, "plugin list", "old", "plugin uninstall old"))
                .contains("Installed plugin: old", "ran\n", "Uninstalled plugin: old");
    }

    /** The commands must leave no plugin, so that each tool starts with none. */
    private String assertSame(String... commands) {
        String helms = transcript(Programs.helm(), commands);
        assertThat(transcript(InProcess.PINTLE, commands)).isEqualTo(helms);
        return helms;
    }

    private String transcript(Program program, String... commands) {
        StringBuilder all = new StringBuilder();
        for (String command : commands) {
            Program.Result result = work.run(program, command, "");
            all.append(command + "\n" + result.out() + "exit " + result.exit() + " " + files() + "\n");
        }
        return all.toString();
    }

    private List<String> files() {
        return Stream.of(requireNonNullElse(plugins.toFile().list(), new String[0]))
                .sorted()
                .toList();
    }

    private static String trust() {
        return " --keyring " + GnuPg.file("public.gpg");
    }
}
