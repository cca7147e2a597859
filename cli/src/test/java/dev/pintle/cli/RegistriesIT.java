package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Helm and Pintle share real registries, and the logins for them. */
class RegistriesIT {
    private static final AtomicInteger PATHS = new AtomicInteger();

    private final Program helm = Programs.helm();

    @AutoClose
    private final Desk desk = new Desk();

    @BeforeEach
    void packageAChart() {
        desk.pintle("package "
                + Path.of("src/test/resources/distribution/charts/a").toAbsolutePath() + " --version 1.0.0+b");
        desk.write("a-1.0.0+b.tgz.prov", "signed");
    }

    @ParameterizedTest
    @EnumSource(OciRegistry.class)
    void eachUsesTheOthersLoginAndPullsWhatTheOtherPushed(OciRegistry registry) throws IOException {
        desk.set("TZ", "Asia/Kolkata");
        Set<String> digests = new HashSet<>();
        for (List<Program> turns : List.of(List.of(helm, InProcess.PINTLE), List.of(InProcess.PINTLE, helm))) {
            String remote = freshPath(registry);
            Program.Result login = desk.run(
                    turns.get(0),
                    "registry login " + registry.host() + " -u " + Account.USER + " --password-stdin "
                            + registry.flags(),
                    Account.PASSWORD + "\r\n");
            assertThat(login.err()).contains("Login Succeeded");
            String digest = desk.succeed(turns.get(1), "push a-1.0.0+b.tgz " + remote + " " + registry.flags())
                    .err()
                    .replaceAll("(?s).*Digest: (\\S+).*", "$1");
            digests.add(digest);

            Path out = Files.createDirectory(desk.path("out" + PATHS.incrementAndGet()));
            desk.set("HELM_CONTENT_CACHE", out.resolve("cache").toString());
            desk.succeed(turns.get(0), "pull " + remote + "/a --prov -d " + out + " " + registry.flags());
            desk.succeed(turns.get(0), "pull " + remote + "/a@" + digest + " -d " + out + " " + registry.flags());
            assertThat(out.resolve("a-1.0.0+b.tgz")).hasSameBinaryContentAs(desk.path("a-1.0.0+b.tgz"));
            assertThat(out.resolve("a@" + digest.replace(':', '-') + ".tgz"))
                    .hasSameBinaryContentAs(desk.path("a-1.0.0+b.tgz"));
            assertThat(out.resolve("a-1.0.0+b.tgz.prov")).hasContent("signed");

            desk.succeed(turns.get(1), "registry logout " + registry.host());
            assertThat(desk.path("config/registry/config.json")).hasContent("{\n\t\"auths\": {}\n}");
        }
        assertThat(digests).as("the manifests' digests").hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(
            value = OciRegistry.class,
            names = {"BASIC", "TOKEN"})
    void aLoginIsNeededAndAWrongOneIsNotStored(OciRegistry registry) {
        String push = "push a-1.0.0+b.tgz " + freshPath(registry) + " --plain-http";
        assertThat(desk.refusal(push)).contains("401");
        assertThat(desk.refusal("registry login " + registry.host() + " -u ci -p wrong --plain-http"))
                .contains("authenticating to", "401");
        assertThat(desk.refusal("registry login " + registry.host() + " -u ci --plain-http"))
                .contains("no terminal", "--password-stdin");
        assertThat(desk.path("config/registry/config.json")).doesNotExist();
        desk.pintle(push + " --username " + Account.USER + " --password " + Account.PASSWORD);
    }

    @Test
    void aTagAndADigestMustAgree() {
        String remote = freshPath(OciRegistry.OPEN);
        desk.pintle("push a-1.0.0+b.tgz " + remote + " --plain-http");
        assertThat(desk.refusal("pull " + remote + "/a:1.0.0_b@sha256:" + "0".repeat(64) + " --plain-http"))
                .contains("chart reference digest mismatch");
    }

    @Test
    void anUnknownCertificateIsRefused() {
        assertThat(desk.refusal("push a-1.0.0+b.tgz " + freshPath(OciRegistry.TLS)))
                .contains("certificate signed by unknown authority");
    }

    @Test
    void dockersOwnLoginsCountIdentityTokensIncluded() {
        OciRegistry registry = OciRegistry.TOKEN;
        desk.write(
                "home/.docker/config.json",
                "{\"auths\": {\"https://" + registry.host() + "/v1/\": {\"identitytoken\": \"" + Account.IDENTITY_TOKEN
                        + "\"}}}");
        assertThat(desk.pintle("push a-1.0.0+b.tgz " + freshPath(registry) + " --plain-http")
                        .err())
                .contains("Pushed: ");
    }

    @Test
    void aCredentialHelperKeepsTheLoginForBoth() throws IOException {
        OciRegistry registry = OciRegistry.BASIC;
        Path helper = desk.write("bin/docker-credential-ours", """
                #!/bin/sh
                case $1 in
                  store) cat > "$0.kept" ;;
                  erase) rm "$0.kept" ;;
                  get) cat "$0.kept" 2>/dev/null || { echo 'credentials not found in native keychain'; exit 1; } ;;
                esac
                """);
        Files.setPosixFilePermissions(helper, PosixFilePermissions.fromString("rwx------"));
        desk.set("PATH", helper.getParent() + ":" + Programs.path());
        String config = "{\"credHelpers\": {\"" + registry.host() + "\": \"ours\"}}";
        desk.write("config/registry/config.json", config);
        String push = "push a-1.0.0+b.tgz " + freshPath(registry) + " --plain-http";

        desk.pintle("registry login " + registry.host() + " -u " + Account.USER + " -p " + Account.PASSWORD
                + " --plain-http");
        desk.succeed(helm, push);
        desk.pintle(push);
        desk.pintle("registry logout " + registry.host());
        assertThat(desk.refusal(push)).contains("401");
        assertThat(desk.path("config/registry/config.json")).hasContent(config);
        Files.delete(helper);
        assertThat(desk.refusal(push)).contains("\"docker-credential-ours\": executable file not found");
    }

    @Test
    void parallelAddsByBothToolsLoseNoEntry() {
        try (WebServer server = new WebServer()) {
            server.folder().write("index.yaml", "apiVersion: v1");
            IntStream.range(0, 12)
                    .mapToObj(i -> Background.call(() ->
                            desk.succeed(i % 4 == 0 ? helm : InProcess.PINTLE, "repo add r" + i + " " + server.url())))
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(desk.succeed(helm, "repo list --no-headers").out()).hasLineCount(12);
        }
    }

    private static String freshPath(OciRegistry registry) {
        return "oci://" + registry.host() + "/r" + PATHS.incrementAndGet();
    }
}
