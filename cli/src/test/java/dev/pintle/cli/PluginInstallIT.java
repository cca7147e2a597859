package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.repository.internal.store.Sha256;
import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both tools take turns on one plugin folder, and print and leave the same. */
class PluginInstallIT {
    private static final String ARCHIVE = "old-1.0.0.tgz";

    private static final String MANIFEST = """
            name: old
            version: 1.0.0
            command: $HELM_PLUGIN_DIR/bin/run
            hooks:
              install: echo in $HELM_PLUGIN_DIR; eval "$PAUSE"; exit ${CODE:-0}
              update: echo up $HELM_PLUGIN_NAME; eval "$PAUSE"; exit ${CODE:-0}
              delete: echo out; ls $(dirname $HELM_PLUGIN_DIR)
            """;

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    private final Path plugins = work.path("data/plugins");

    @BeforeEach
    void writePlugin() {
        work.set("HELM_DATA_HOME", work.path("data").toString());
        work.write("src/plugin.yaml", MANIFEST);
        assertThat(work.write("src/bin/run", "#!/bin/sh\necho ran\n").toFile().setExecutable(true))
                .isTrue();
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
        assertSame("plugin install p", "plugin list", "plugin uninstall p");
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
        work.succeed(Programs.helm(), "plugin install " + ARCHIVE + trust());
        Map.of(ARCHIVE, "mismatched", ARCHIVE + ".prov", "invalid").entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(damage -> {
                    work.write("data/plugins/" + damage.getKey(), "junk");
                    assertThat(work.pintle("plugin list").out())
                            .contains(damage.getValue() + " provenance")
                            .isEqualTo(
                                    work.succeed(Programs.helm(), "plugin list").out());
                });
    }

    @Test
    void anArchiveComesFromTheWebAndItsLoginStaysThere() throws IOException {
        pack(InProcess.PINTLE);
        try (WebServer server = new WebServer();
                WebServer front = new WebServer()) {
            for (String name : List.of(ARCHIVE, ARCHIVE + ".prov")) {
                Files.copy(work.path(name), server.folder().path().resolve(name));
                front.on(
                        "/" + name,
                        visit -> Optional.of(WebServer.Answer.of(
                                302,
                                "",
                                "Location",
                                server.url() + visit.getRequestURI().getPath())));
            }
            Files.copy(work.path(ARCHIVE), server.folder().path().resolve("other-2.0-linux.tar.gz"));
            assertInstalls(server.url() + "/" + ARCHIVE + trust());
            assertInstalls(server.url() + "/other-2.0-linux.tar.gz --verify=false");
            String login = " --username " + Account.USER + " --password " + Account.PASSWORD;
            assertRefused(server.url() + "/other-2.0-linux.tar.gz" + trust(), "no provenance file");

            work.pintle("plugin install " + front.url() + "/" + ARCHIVE + trust() + login);
            assertThat(front.visits())
                    .allMatch(visit -> visit.header("Authorization").equals(Account.BASIC));
            assertThat(server.visits()).noneMatch(visit -> visit.headers().containsKey("Authorization"));
        }
    }

    @Test
    void anArchiveComesFromARegistry() throws IOException, InterruptedException {
        pack(InProcess.PINTLE);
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
                repository + "manifests/1.0.0",
                "application/vnd.oci.image.manifest.v1+json",
                manifest.getBytes(UTF_8));
        String reference = "oci://" + OciRegistry.OPEN.host() + "/plugins/old";

        assertInstalls(reference + ":1.0.0 --plain-http" + trust());
        assertRefused(reference + ":2.0.0 --plain-http" + trust(), "not found");
        work.pintle("plugin install " + reference + " --version ^1 --plain-http" + trust());
        assertThat(work.pintle("old").out()).isEqualTo("ran\n");

        send(
                "PUT",
                repository + "manifests/v4.0.0",
                "application/vnd.oci.image.manifest.v1+json",
                manifest.getBytes(UTF_8));
        for (String version : List.of("^4", "4.0.0")) {
            work.pintle("plugin uninstall old");
            assertThat(work.pintle("plugin install " + reference + " --plain-http --version " + version + trust())
                            .out())
                    .contains("Installed plugin: old");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "v1.0.0", "^1", "next", "9"})
    void gitGivesATagABranchOrTheNewestInARange(String version) {
        assertSame(
                "plugin install " + gitRepository() + " --verify=false --version=" + version,
                "plugin update old",
                "plugin list",
                "plugin uninstall old");
    }

    @Test
    void anUpdatePullsWhatHelmClonedUnlessItWasEdited() {
        String url = gitRepository();
        assertRefused(url, "--verify=false");
        assertRefused(url + " --verify=false --version=--orphan=x", "improper constraint");
        assertRefused("--verify=false -- --upload-pack=x@y:z", "cannot get information");
        work.succeed(Programs.helm(), "plugin install " + url + " --verify=false");
        commit("3.0.0");

        assertThat(work.pintle("plugin update old").out()).isEqualTo("up old\nUpdated plugin: old\n");
        assertThat(work.succeed(Programs.helm(), "plugin list").out()).contains("3.0.0");
        work.write("data/plugins/src/bin/run", "edited");
        assertThat(work.refusal("plugin update old")).contains("plugin repo was modified");
    }

    @Test
    void aFailedInstallLeavesNothing() throws IOException {
        pack(InProcess.PINTLE);
        work.set("CODE", "1");
        assertRefused("src", "install hook");
        assertRefused(ARCHIVE + trust(), "install hook");
        work.set("CODE", "0");
        assertRefused(ARCHIVE + " --keyring " + GnuPg.file("curve.asc"), "unknown entity");
        work.write("bad/plugin.yaml", "{name: a b}");
        assertRefused("bad", "invalid plugin name");
        work.pintle("plugin install src");
        assertRefused(ARCHIVE + trust(), "already exists");
        Files.write(work.path(ARCHIVE), new byte[1], StandardOpenOption.APPEND);
        assertRefused(ARCHIVE + trust(), "sha256 sum does not match");
    }

    @Test
    void anInterruptLeavesNothing() throws InterruptedException {
        work.write("src/plugin.yaml", "{name: old, version: 1.0.0, hooks: {install: 'touch started; exec sleep 60'}}");
        pack(InProcess.PINTLE);
        Thread install = new Thread(() -> work.run(InProcess.PINTLE, "plugin install " + ARCHIVE + trust(), ""));
        install.start();
        while (install.isAlive() && !Files.exists(work.path("started"))) {
            install.join(10);
        }
        assertThat(files()).contains("old");
        install.interrupt();
        install.join();
        assertThat(files()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"folder", "archive", "git"})
    void aKilledInstallIsUndoneAndCanBeRepeated(String kind) throws IOException, InterruptedException {
        String url = kind.equals("git") ? gitRepository() : "";
        work.pintle("plugin package src --sign=false");
        String install = "plugin install --verify=false "
                + Map.of("folder", "src", "archive", ARCHIVE, "git", url).get(kind);

        killDuringHook(install);
        Program.Result list = work.pintle("plugin list");
        assertThat(list.out()).doesNotContain("old");
        assertThat(list.err()).contains("was cut short, and has been undone");
        assertThat(files()).isSubsetOf(".undone");

        killDuringHook(install);
        work.pintle(install);
        assertThat(work.pintle("old").out()).isEqualTo("ran\n");
        List<String> left =
                files().stream().filter(name -> !name.equals(".undone")).toList();
        assertThat(left).noneMatch(name -> name.startsWith("."));
        assertThat(plugins.resolve(left.get(0)).toFile().list()).noneMatch(name -> name.startsWith(".pintle"));
    }

    @Test
    void whatHelmHasInstalledSinceAKillStays() throws IOException, InterruptedException {
        work.pintle("plugin package src --sign=false");
        killDuringHook("plugin install --verify=false " + ARCHIVE);
        work.succeed(Programs.helm(), "plugin uninstall old");
        work.succeed(Programs.helm(), "plugin install --verify=false " + ARCHIVE);

        assertThat(work.pintle("old").out()).isEqualTo("ran\n");
        assertThat(files()).containsExactly("old", ARCHIVE);
    }

    @Test
    void aKilledOrFailedUpdateBringsBackTheOldVersion() throws IOException, InterruptedException {
        work.pintle("plugin install " + gitRepository() + " --verify=false");
        commit("3.0.0");

        killDuringHook("plugin update old");
        Files.writeString(plugins.resolve("src/saved-since"), "mine");
        assertThat(work.pintle("plugin list").out()).contains("2.0.0");
        assertThat(plugins.resolve(".undone").toFile().listFiles())
                .singleElement()
                .satisfies(aside -> assertThat(aside.list()).contains("saved-since"));
        try (ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            socket.bind(UnixDomainSocketAddress.of(plugins.resolve("src/.git/ipc")));
        }
        work.set("CODE", "1");
        assertThat(work.refusal("plugin update old")).contains("update hook");
        assertThat(work.pintle("plugin list").out()).contains("2.0.0");
        assertThat(work.pintle("old").out()).isEqualTo("ran\n");

        work.set("CODE", "0");
        work.pintle("plugin update old");
        assertThat(work.pintle("plugin list").out()).contains("3.0.0");
        assertThat(files()).containsExactlyInAnyOrder("src", ".undone");
    }

    /** Until the kill, the plugin must be there for others to see, since its hook may call it. */
    private void killDuringHook(String command) throws IOException, InterruptedException {
        Path started = work.path("started");
        Files.deleteIfExists(started);
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                                Stream.of(OwnProcess.install(work, "bin/pintle").toString()),
                                Stream.of(command.split(" ", -1)))
                        .toList())
                .directory(work.path("").toFile())
                .redirectErrorStream(true)
                .redirectOutput(work.path("output").toFile());
        builder.environment().clear();
        builder.environment().putAll(Program.Call.in(work.path(""), List.of()).environment());
        builder.environment()
                .putAll(Map.of(
                        "PATH", Programs.path(),
                        "HELM_DATA_HOME", work.path("data").toString(),
                        "PAUSE", "touch " + started + "; exec sleep 60"));
        Process pintle = builder.start();
        try {
            Background.await("the hook", () -> Files.exists(started));
            assertThat(work.pintle("plugin list").out()).contains("old");
        } finally {
            List<ProcessHandle> hooks = pintle.descendants().toList();
            pintle.destroyForcibly().waitFor();
            hooks.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Test
    void anArchiveCannotReachOutsideOrFillTheDisk() throws IOException {
        TarArchiveEntry link = new TarArchiveEntry("old/link", TarConstants.LF_SYMLINK);
        link.setLinkName("../..");
        TarArchiveEntry huge = new TarArchiveEntry("old/huge");
        huge.setSize(2L << 30);
        for (Map.Entry<TarArchiveEntry, String> bad : List.of(
                Map.entry(link, "is a link"),
                Map.entry(huge, "more than 1 GiB"),
                Map.entry(new TarArchiveEntry("old/../../escaped"), "outside"),
                Map.entry(new TarArchiveEntry(plugins + "/escaped", true), "outside"))) {
            byte[] header = new byte[1024];
            bad.getKey().writeEntryHeader(header);
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(work.path(ARCHIVE)))) {
                out.write(header);
            }
            assertRefused(ARCHIVE + " --verify=false", bad.getValue());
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

    private void assertRefused(String source, String reason) {
        List<String> before = files();
        assertThat(work.refusal("plugin install " + source)).contains(reason);
        assertThat(files()).isEqualTo(before);
    }

    private List<String> files() {
        return Stream.of(requireNonNullElse(plugins.toFile().list(), new String[0]))
                .sorted()
                .toList();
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
        String digest = Sha256.PREFIX + Sha256.of(content);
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

    private static String trust() {
        return " --keyring " + GnuPg.file("public.gpg");
    }
}
