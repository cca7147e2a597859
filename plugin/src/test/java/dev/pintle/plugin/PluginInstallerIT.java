package dev.pintle.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.PintleException;
import dev.pintle.repository.Access;
import dev.pintle.repository.Keyring;
import dev.pintle.repository.SigningKey;
import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.StandInRegistry;
import dev.pintle.testbed.hosting.WebServer;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Installs from each kind of source run the same hooks and leave the same files as Helm's. */
class PluginInstallerIT extends WithAPluginSource {
    /** The lines that Helm prints itself, around those of the hooks. */
    private static final Pattern HELMS_OWN_LINES = Pattern.compile(
            "(?m)^(Install(ing|ed) plugin|Updated plugin|Uninstalled plugin|WARNING|Verifying|Signed by|Using Key|Plugin Hash).*\n");

    private static final Access PLAIN = Access.standard().plainHttp(true);

    /** The same work as a command of Helm's and as a call of the library. */
    private record Step(String command, Runnable call) {}

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{name: p, platformHooks: {install: [{command: $E $E, args: [$E]}]}}",
                "{name: p, platformHooks: {delete: [{os: plan9, command: echo}]}}",
                "{apiVersion: v1, name: p, version: 1.0.0, type: cli/v1, runtime: subprocess, sourceURL: here,"
                        + " runtimeConfig: {platformHooks: {install: [{command: $E $E, args: [$E]}]}}}"
            })
    void hooksAreChosenAndExpandedAsInHelm(String manifest) {
        work.set("E", "echo");
        work.write("p/plugin.yaml", manifest);
        assertSame(new Step("plugin install p", () -> install(PluginSource.of("p"))), uninstalling("p"));
    }

    @Test
    void aSignedArchiveNeedsItsKeyAndItsBytes() throws IOException {
        packSigned();
        assertRefused(PluginSource.of(ARCHIVE).signedBy(Keyring.read(GnuPg.file("curve.asc"))), "unknown entity");
        work.set("CODE", "1");
        assertRefused(signed(ARCHIVE), "install hook");
        Files.write(work.path(ARCHIVE), new byte[1], StandardOpenOption.APPEND);
        assertRefused(signed(ARCHIVE), "sha256 sum does not match");
    }

    @Test
    void anArchiveComesFromTheWebAndItsLoginStaysThere() throws IOException {
        packSigned();
        try (WebServer server = new WebServer();
                WebServer front = new WebServer()) {
            for (String name : List.of(ARCHIVE, ARCHIVE + ".prov")) {
                Files.copy(work.path(name), server.folder().path().resolve(name));
                front.on(
                        "/" + name,
                        visit -> Optional.of(WebServer.Answer.of(302, "", "Location", server.url() + "/" + name)));
            }
            Files.copy(work.path(ARCHIVE), server.folder().path().resolve("other-2.0-linux.tar.gz"));
            String withProvenance = server.url() + "/" + ARCHIVE;
            String without = server.url() + "/other-2.0-linux.tar.gz";
            assertInstalls(withProvenance + keyringFlag(), signed(withProvenance));
            assertInstalls(without + " --verify=false", unverified(without));
            assertRefused(signed(without), "no provenance file");

            install(signed(front.url() + "/" + ARCHIVE)
                    .access(Access.standard().login(Account.USER, Account.PASSWORD)));
            assertThat(front.visits())
                    .isNotEmpty()
                    .allMatch(visit -> visit.header("Authorization").equals(Account.BASIC));
            assertThat(server.visits()).noneMatch(visit -> visit.headers().containsKey("Authorization"));
        }
    }

    @Test
    void anArchiveComesFromARegistry() throws IOException, InterruptedException {
        packSigned();
        String reference = "oci://" + OciRegistry.OPEN.host() + "/plugins/old";
        push("1.0.0");

        assertInstalls(
                reference + ":1.0.0 --plain-http" + keyringFlag(),
                signed(reference + ":1.0.0").access(PLAIN));
        assertRefused(signed(reference + ":2.0.0").access(PLAIN), "not found");
        install(signed(reference).version("^1").access(PLAIN));
        assertThat(outputOf("old")).isEqualTo("ran\n");

        push("v4.0.0");
        for (String version : List.of("^4", "4.0.0")) {
            uninstall("old");
            install(signed(reference).version(version).access(PLAIN));
            assertThat(files()).contains("old");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "v1.0.0", "^1", "next", "9"})
    void gitGivesATagABranchOrTheNewestInARange(String version) {
        String url = gitRepository();
        assertSame(
                new Step(
                        "plugin install " + url + " --verify=false --version=" + version,
                        () -> install(unverified(url).version(version))),
                new Step("plugin update old", this::update),
                uninstalling("old"));
    }

    @Test
    void anUpdatePullsWhatHelmClonedUnlessItWasEdited() {
        String url = gitRepository();
        assertRefused(signed(url), "does not support verification");
        assertRefused(unverified(url).version("--orphan=x"), "improper constraint");
        assertRefused(unverified("--upload-pack=x@y:z"), "cannot get information");
        work.helm("plugin install " + url + " --verify=false");
        commit("3.0.0");

        update();
        assertThat(takePrinted()).isEqualTo("up old\n");
        assertThat(work.helm("plugin list").out()).contains("3.0.0");
        work.write("data/plugins/src/bin/run", "edited");
        assertThat(refusal(this::update)).contains("plugin repo was modified");
    }

    @Test
    void aKilledCloneIsUndoneAndCanBeRepeated() throws IOException, InterruptedException {
        assertAKilledInstallIsUndoneAndCanBeRepeated(gitRepository());
    }

    @Test
    void whatHelmHasInstalledSinceAKillStays() throws IOException, InterruptedException {
        packUnsigned();
        killDuringHook("install", ARCHIVE);
        work.helm("plugin uninstall old");
        work.helm("plugin install --verify=false " + ARCHIVE);

        assertThat(outputOf("old")).isEqualTo("ran\n");
        assertThat(files()).containsExactly("old", ARCHIVE);
    }

    @Test
    void aKilledOrFailedUpdateBringsBackTheOldVersion() throws IOException, InterruptedException {
        install(unverified(gitRepository()));
        commit("3.0.0");

        killDuringHook("update", "old");
        Files.writeString(folder.resolve("src/saved-since"), "mine");
        assertThat(plugin("old").version()).isEqualTo("2.0.0");
        assertThat(folder.resolve(".undone").toFile().listFiles())
                .singleElement()
                .satisfies(aside -> assertThat(aside.list()).contains("saved-since"));
        try (ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            socket.bind(UnixDomainSocketAddress.of(folder.resolve("src/.git/ipc")));
        }
        work.set("CODE", "1");
        assertThat(refusal(this::update)).contains("update hook");
        assertThat(plugin("old").version()).isEqualTo("2.0.0");
        assertThat(outputOf("old")).isEqualTo("ran\n");

        work.set("CODE", "0");
        update();
        assertThat(plugin("old").version()).isEqualTo("3.0.0");
        assertThat(files()).containsExactlyInAnyOrder("src", ".undone");
    }

    private void packSigned() {
        SigningKey key = Keyring.read(GnuPg.file("secret.gpg")).signingKey("rsa@", owner -> new char[0]);
        withInstaller(installer -> installer.pack(work.path("src"), key).saveAs(work.path(ARCHIVE)));
    }

    private static PluginSource signed(String location) {
        return PluginSource.of(location).signedBy(Keyring.read(GnuPg.file("public.gpg")));
    }

    private static String keyringFlag() {
        return " --keyring " + GnuPg.file("public.gpg");
    }

    private Step uninstalling(String name) {
        return new Step("plugin uninstall " + name, () -> uninstall(name));
    }

    private void assertInstalls(String helmsOperands, PluginSource source) {
        String transcript = assertSame(
                new Step("plugin install " + helmsOperands, () -> install(source)),
                new Step("old", () -> assertThat(exitOf("old", "")).isZero()),
                uninstalling("old"));
        assertThat(transcript).contains("ran\n").doesNotContain("failed");
    }

    /** The steps must leave no plugin, so that each tool starts with none. */
    private String assertSame(Step... steps) {
        StringBuilder helms = new StringBuilder();
        for (Step step : steps) {
            Program.Result result = work.run(Programs.helm(), step.command(), "");
            helms.append(outcome(step, HELMS_OWN_LINES.matcher(result.out()).replaceAll(""), result.failed()));
        }
        StringBuilder ours = new StringBuilder();
        for (Step step : steps) {
            boolean failed = false;
            try {
                step.call().run();
            } catch (PintleException | NoSuchElementException e) {
                failed = true;
            }
            ours.append(outcome(step, takePrinted(), failed));
        }
        assertThat(ours.toString()).isEqualTo(helms.toString());
        return ours.toString();
    }

    private String outcome(Step step, String printed, boolean failed) {
        return step.command() + "\n" + printed + (failed ? "failed " : "succeeded ") + files() + "\n"
                + work.helm("plugin list").out();
    }

    private void push(String tag) throws IOException, InterruptedException {
        String repository = "http://" + OciRegistry.OPEN.host() + "/v2/plugins/old/";
        work.write("empty.json", "{}");
        String manifest = String.format(
                Locale.ROOT,
                """
                {"schemaVersion": 2, "mediaType": "application/vnd.oci.image.manifest.v1+json",
                 "artifactType": "application/vnd.helm.plugin.v1+json", "config": %s, "layers": [%s, %s]}
                """,
                upload(repository, "empty.json"),
                upload(repository, ARCHIVE),
                upload(repository, ARCHIVE + ".prov"));
        send(
                "PUT",
                repository + "manifests/" + tag,
                "application/vnd.oci.image.manifest.v1+json",
                manifest.getBytes(UTF_8));
    }

    private String gitRepository() {
        git("init -q");
        commit("1.0.0");
        git("tag v1.0.0");
        commit("1.1.0");
        git("tag v1.1.0");
        commit("1.2.0");
        git("branch next");
        commit("2.0.0");
        return "file://" + work.path("src");
    }

    private void commit(String version) {
        work.write("src/plugin.yaml", MANIFEST.replace("1.0.0", version));
        git("add .");
        git("-c user.name=a -c user.email=a@example.com commit -qm " + version);
    }

    private void git(String command) {
        work.succeed(Programs.named("git"), "-C src " + command);
    }

    /** Returns the blob's descriptor. */
    private String upload(String repository, String file) throws IOException, InterruptedException {
        byte[] content = Files.readAllBytes(work.path(file));
        String digest = StandInRegistry.digestOf(content);
        String type = "application/octet-stream";
        String mediaType = "application/vnd.oci." + (file.endsWith(".json") ? "empty.v1+json" : "image.layer.v1.tar");
        String place = send("POST", repository + "blobs/uploads/", type, new byte[0]);
        send("PUT", URI.create(repository).resolve(place) + "&digest=" + digest, type, content);
        return String.format(Locale.ROOT, """
                {"mediaType": "%s", "digest": "%s", "size": %s, "annotations": {"org.opencontainers.image.title": "%s"}}
                """, mediaType, digest, content.length, file);
    }

    private static String send(String method, String url, String type, byte[] body)
            throws IOException, InterruptedException {
        HttpResponse<String> response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create(url))
                                .version(HttpClient.Version.HTTP_1_1)
                                .header("Content-Type", type)
                                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 299);
        return response.headers().firstValue("Location").orElse("");
    }
}
