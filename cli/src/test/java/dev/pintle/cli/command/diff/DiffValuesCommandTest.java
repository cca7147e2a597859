package dev.pintle.cli.command.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.StandInRegistry;
import dev.pintle.testbed.hosting.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DiffValuesCommandTest {
    private static final String TITLE = "shop 1.4.2 → shop 2.0.0\n";

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @AutoClose
    private final WebServer server = new WebServer();

    @BeforeEach
    void writeCharts() {
        work.write("old/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.4.2}");
        work.write("old/values.yaml", "{password: '', image: 'shop:v1', replicas: 1}");
        work.write("new/Chart.yaml", "{apiVersion: v2, name: shop, version: 2.0.0}");
        work.write("new/values.yaml", "{auth: {password: ''}, image: {repository: shop, tag: v1}, replicas: 2}");
        work.write("prod.yaml", "\uFEFFpassword: sesame\r\nimage: sesame\r\n");
    }

    @Test
    void theReportIsTheOneInTheManual() throws IOException {
        publish();
        work.pintle("repo add example " + server.url());
        String command = "diff values example/shop --old-version 1.4.2 --new-version 2.0.0 -f prod.yaml";
        Program.Result result = run(command);
        assertThat(result.exit()).isEqualTo(1);
        assertThat(Files.readString(Path.of("../docs/values.md")))
                .contains("$ pintle " + command + "\n" + result.text() + result.err() + "```");
    }

    @Test
    void jsonHasTheKeysAndNoneOfTheUsersValues() {
        assertThat(run("diff values old new -f prod.yaml --set password=sesame -o json")
                        .text())
                .startsWith("{\"oldChart\":{\"name\":\"shop\",\"version\":\"1.4.2\"},")
                .contains(
                        "{\"key\":\"replicas\",\"kind\":\"changed\",\"oldDefault\":1,\"newDefault\":2,\"likelyKeys\":[],\"overridden\":false}",
                        "{\"key\":\"password\",\"problem\":\"unread\",\"locations\":[{\"file\":\"prod.yaml\",\"line\":1},"
                                + "{\"file\":\"--set password\",\"line\":0}],\"likelyKeys\":[\"auth.password\"]}",
                        "\"problem\":\"now-a-map\"")
                .doesNotContain("sesame");
    }

    @Test
    void theExitCodeSaysWhatDiffers() {
        assertThat(List.of(
                        "old new",
                        "old new --set replicas=3 --detailed-exitcode",
                        "old new -f prod.yaml --detailed-exitcode",
                        "old old -f prod.yaml --detailed-exitcode"))
                .map(arguments -> run("diff values " + arguments).exit())
                .containsExactly(0, 2, 1, 0);
    }

    @Test
    void aKeyThatCannotBeFollowedIsNamedAndDoesNotFail() {
        work.write("new/templates/all.yaml", "{{ toYaml .Values }}");
        assertThat(work.pintle("diff values old new --set password=x").text())
                .contains("--set password: password is not declared, and could not be followed");
    }

    @Test
    void longDefaultsAreShownWhereTheyPart() {
        work.write("old/values.yaml", "\"é\\e\": " + "a".repeat(100) + "X" + "z".repeat(100));
        work.write("new/values.yaml", "\"é\\e\": " + "a".repeat(100) + "Y");
        assertThat(work.pintle("diff values old new").text())
                .contains("~ é\uFFFD: …" + "a".repeat(20) + "X" + "z".repeat(39) + "… → …" + "a".repeat(20) + "Y\"\n");
    }

    @Test
    void colourIsAddedOnRequest() {
        assertThat(work.pintle("diff values old new --color").text()).contains("\033[32m+ auth\033[0m");
    }

    @Test
    void eachSideHasItsOwnSourceAndVersion() throws IOException {
        publish();
        try (StandInRegistry registry = new StandInRegistry()) {
            String remote = "oci://" + registry.host() + "/charts";
            work.pintle("push shop-1.4.2.tgz " + remote + " --plain-http");
            work.pintle("push shop-2.0.0.tgz " + remote + " --plain-http");
            assertThat(List.of(
                            "shop-1.4.2.tgz new",
                            "shop --repo " + server.url() + " --old-version ^1",
                            server.url() + "/shop-1.4.2.tgz " + remote + "/shop:2.0.0",
                            remote + "/shop --old-version 1.4.2 --new-version 2.0.0",
                            "old " + remote + "/shop --new-version 2.0.0"))
                    .allSatisfy(charts -> assertThat(work.pintle("diff values --plain-http " + charts)
                                    .text())
                            .startsWith(TITLE));
        }
    }

    @Test
    void aVersionThatWouldPickNothingIsRefused() {
        assertThat(work.refusal("diff values old")).contains("give a second chart, or --old-version");
        assertThat(work.refusal("diff values old new --new-version 3"))
                .contains("--new-version picks a chart in a repository");
    }

    @Test
    void aLoginGoesToOneServerOnly() throws IOException {
        publish();
        String login = " --username " + Account.USER + " --password " + Account.PASSWORD;
        String first = "diff values " + server.url() + "/shop-1.4.2.tgz ";
        try (WebServer other = new WebServer()) {
            assertThat(work.refusal(first + other.url() + "/shop-2.0.0.tgz" + login))
                    .contains("would go to two servers");
            assertThat(other.visits()).isEmpty();
        }
        server.requireLogin("/");
        assertThat(work.pintle(first + server.url() + "/shop-2.0.0.tgz" + login).text())
                .startsWith(TITLE);
    }

    private void publish() throws IOException {
        work.pintle("package old new");
        work.pintle("repo index .");
        for (String name : List.of("index.yaml", "shop-1.4.2.tgz", "shop-2.0.0.tgz")) {
            server.folder().write(name, Files.readAllBytes(work.path(name)));
        }
    }

    private Program.Result run(String command) {
        return work.run(InProcess.PINTLE, command, "");
    }
}
