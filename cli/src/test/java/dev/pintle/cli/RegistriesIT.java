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
    private final CliWorkspace work = new CliWorkspace();

    @BeforeEach
    void packageAChart() {
        work.pintle("package "
                + Path.of("src/test/resources/distribution/charts/a").toAbsolutePath() + " --version 1.0.0+b");
        work.write("a-1.0.0+b.tgz.prov", "signed");
    }

    @ParameterizedTest
    @EnumSource(OciRegistry.class)
    void eachUsesTheOthersLoginAndPullsWhatTheOtherPushed(OciRegistry registry) throws IOException {
        work.set("TZ", "Asia/Kolkata");
        Set<String> digests = new HashSet<>();
        for (List<Program> turns : List.of(List.of(helm, InProcess.PINTLE), List.of(InProcess.PINTLE, helm))) {
            String remote = freshPath(registry);
            Program.Result login = work.run(
                    turns.get(0),
                    "registry login " + registry.host() + " -u " + Account.USER + " --password-stdin "
                            + registry.flags(),
                    Account.PASSWORD + "\r\n");
            assertThat(login.err()).contains("Login Succeeded");
            String digest = work.succeed(turns.get(1), "push a-1.0.0+b.tgz " + remote + " " + registry.flags())
                    .err()
                    .replaceAll("(?s).*Digest: (\\S+).*", "$1");
            digests.add(digest);

            Path out = Files.createDirectory(work.path("out" + PATHS.incrementAndGet()));
            work.set("HELM_CONTENT_CACHE", out.resolve("cache").toString());
            work.succeed(turns.get(0), "pull " + remote + "/a --prov -d " + out + " " + registry.flags());
            work.succeed(turns.get(0), "pull " + remote + "/a@" + digest + " -d " + out + " " + registry.flags());
            assertThat(out.resolve("a-1.0.0+b.tgz")).hasSameBinaryContentAs(work.path("a-1.0.0+b.tgz"));
            assertThat(out.resolve("a@" + digest.replace(':', '-') + ".tgz"))
                    .hasSameBinaryContentAs(work.path("a-1.0.0+b.tgz"));
            assertThat(out.resolve("a-1.0.0+b.tgz.prov")).hasContent("signed");

            work.succeed(turns.get(1), "registry logout " + registry.host());
            assertThat(work.path("config/registry/config.json")).hasContent("{\n\t\"auths\": {}\n}");
        }
        assertThat(digests).as("the manifests' digests").hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(
            value = OciRegistry.class,
            names = {"BASIC", "TOKEN"})
    void aLoginIsNeededAndAWrongOneIsNotStored(OciRegistry registry) {
        String push = "push a-1.0.0+b.tgz " + freshPath(registry) + " --plain-http";
        assertThat(work.refusal(push)).contains("401");
        assertThat(work.refusal("registry login " + registry.host() + " -u ci -p wrong --plain-http"))
                .contains("authenticating to", "401");
        assertThat(work.refusal("registry login " + registry.host() + " -u ci --plain-http"))
                .contains("no terminal", "--password-stdin");
        assertThat(work.path("config/registry/config.json")).doesNotExist();
        work.pintle(push + " --username " + Account.USER + " --password " + Account.PASSWORD);
    }

    @Test
    void aTagAndADigestMustAgree() {
        String remote = freshPath(OciRegistry.OPEN);
        work.pintle("push a-1.0.0+b.tgz " + remote + " --plain-http");
        assertThat(work.refusal("pull " + remote + "/a:1.0.0_b@sha256:" + "0".repeat(64) + " --plain-http"))
                .contains("chart reference digest mismatch");
    }

    @Test
    void anUnknownCertificateIsRefused() {
        assertThat(work.refusal("push a-1.0.0+b.tgz " + freshPath(OciRegistry.TLS)))
                .contains("certificate signed by unknown authority");
    }

    @Test
    void dockersOwnLoginsCountIdentityTokensIncluded() {
        OciRegistry registry = OciRegistry.TOKEN;
        work.write(
                "home/.docker/config.json",
                "{\"auths\": {\"https://" + registry.host() + "/v1/\": {\"identitytoken\": \"" + Account.IDENTITY_TOKEN
                        + "\"}}}");
        assertThat(work.pintle("push a-1.0.0+b.tgz " + freshPath(registry) + " --plain-http")
                        .err())
                .contains("Pushed: ");
    }

    @Test
    void aCredentialHelperKeepsTheLoginForBoth() throws IOException {
        OciRegistry registry = OciRegistry.BASIC;
        Path helper = work.write("bin/docker-credential-ours", """
                #!/bin/sh
                case $1 in
                  store) cat > "$0.kept" ;;
                  erase) rm "$0.kept" ;;
                  get) cat "$0.kept" 2>/dev/null || { echo 'credentials not found in native keychain'; exit 1; } ;;
                esac
                """);
        Files.setPosixFilePermissions(helper, PosixFilePermissions.fromString("rwx------"));
        work.set("PATH", helper.getParent() + ":" + Programs.path());
        String config = "{\"credHelpers\": {\"" + registry.host() + "\": \"ours\"}}";
        work.write("config/registry/config.json", config);
        String push = "push a-1.0.0+b.tgz " + freshPath(registry) + " --plain-http";

        work.pintle("registry login " + registry.host() + " -u " + Account.USER + " -p " + Account.PASSWORD
                + " --plain-http");
        work.succeed(helm, push);
        work.pintle(push);
        work.pintle("registry logout " + registry.host());
        assertThat(work.refusal(push)).contains("401");
        assertThat(work.path("config/registry/config.json")).hasContent(config);
        Files.delete(helper);
        assertThat(work.refusal(push)).contains("\"docker-credential-ours\": executable file not found");
    }

    @Test
    void parallelAddsByBothToolsLoseNoEntry() {
        try (WebServer server = new WebServer()) {
            server.folder().write("index.yaml", "apiVersion: v1");
            IntStream.range(0, 12)
                    .mapToObj(i -> Background.call(() ->
                            work.succeed(i % 4 == 0 ? helm : InProcess.PINTLE, "repo add r" + i + " " + server.url())))
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(work.succeed(helm, "repo list --no-headers").out()).hasLineCount(12);
        }
    }

    private static String freshPath(OciRegistry registry) {
        return "oci://" + registry.host() + "/r" + PATHS.incrementAndGet();
    }
}
