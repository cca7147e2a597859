package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Helm and Pintle share real registries, and the logins for them. */
class RegistriesIT extends WithAWorkspace {
    private static final String ARCHIVE = "a-1.0.0+b.tgz";
    private static final String LOGINS = "config/registry/config.json";

    private final Path archive = work.path(ARCHIVE);

    /** Its metadata has each field that becomes an annotation of the manifest. */
    @BeforeEach
    void packageAChart() {
        work.write("a/Chart.yaml", """
                apiVersion: v2
                name: a
                version: 1.0.0+b
                appVersion: "1.10"
                description: Alpha <chart> for the 世界
                keywords: [web, Fast]
                home: http://example.com/a
                sources: [http://example.com/source, http://example.com/other]
                maintainers: [{name: A, email: a@example.com}, {name: B}]
                annotations: {plain: text, org.opencontainers.image.title: other, org.opencontainers.image.url: own}
                """);
        ChartArchive.of(Chart.load(work.path("a"))).saveIn(work.path(""));
        work.write(ARCHIVE + ".prov", "signed");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HTTPS")
    void eachUsesTheOthersLoginAndPullsWhatTheOtherPushed(OciRegistry registry) throws IOException {
        Access access = registry == OciRegistry.TLS
                ? Access.standard()
                        .caFile(registry.file("ca.crt"))
                        .clientCertificate(registry.file("own.crt"), registry.file("own.key"))
                : PLAIN;
        String flags = " " + registry.flags();
        String ours = freshPath(registry);
        String helms = freshPath(registry);

        work.helm("registry login " + registry.host() + " -u " + Account.USER + " -p " + Account.PASSWORD + flags);
        String digest =
                get(repositories -> repositories.push(archive, ours, access)).digest();
        Files.createDirectory(work.path("helm"));
        work.helm("pull " + ours + "/a --prov -d helm" + flags);
        work.helm("pull " + ours + "/a@" + digest + " -d helm" + flags);
        assertPulled(work.path("helm"), digest);
        run(repositories -> repositories.logout(registry.host()));
        assertThat(work.path(LOGINS)).hasContent("{\n\t\"auths\": {}\n}");

        work.set("HELM_CONTENT_CACHE", work.path("empty-cache").toString());
        run(repositories -> repositories.login(registry.host(), access.login(Account.USER, Account.PASSWORD)));
        assertThat(work.helm("push " + ARCHIVE + " " + helms + flags).err()).contains("Digest: " + digest);
        Path out = Files.createDirectory(work.path("pintle"));
        run(repositories -> {
            repositories
                    .fetch(ChartReference.of(helms + "/a").access(access).fetchProvenance(true))
                    .saveIn(out);
            repositories
                    .fetch(ChartReference.of(helms + "/a@" + digest).access(access))
                    .saveIn(out);
        });
        assertPulled(out, digest);
        work.helm("registry logout " + registry.host());
        assertThat(work.path(LOGINS)).hasContent("{\n\t\"auths\": {}\n}");
    }

    private void assertPulled(Path folder, String digest) {
        assertThat(folder.resolve(ARCHIVE)).hasSameBinaryContentAs(archive);
        assertThat(folder.resolve("a@" + digest.replace(':', '-') + ".tgz")).hasSameBinaryContentAs(archive);
        assertThat(folder.resolve(ARCHIVE + ".prov")).hasContent("signed");
    }

    @ParameterizedTest
    @EnumSource(names = {"BASIC", "TOKEN"})
    void aLoginIsNeededAndAWrongOneIsNotStored(OciRegistry registry) {
        assertThat(refusal(() -> push(freshPath(registry), PLAIN))).contains("401");
        assertThat(refusal(() -> run(repositories -> repositories.login(registry.host(), PLAIN.login("ci", "wrong")))))
                .contains("authenticating to", "401");
        assertThat(work.path(LOGINS)).doesNotExist();
        assertThat(push(freshPath(registry), PLAIN.login(Account.USER, Account.PASSWORD)))
                .startsWith("sha256:");
    }

    @Test
    void aTagAndADigestMustAgree() {
        String remote = freshPath(OciRegistry.OPEN);
        push(remote, PLAIN);
        ChartReference both = ChartReference.of(remote + "/a:1.0.0_b@sha256:" + "0".repeat(64))
                .access(PLAIN);

        assertThat(refusal(() -> run(repositories -> repositories.fetch(both))))
                .contains("chart reference digest mismatch");
    }

    @Test
    void anUnknownCertificateIsRefused() {
        assertThat(refusal(() -> push(freshPath(OciRegistry.TLS), Access.standard())))
                .contains("certificate signed by unknown authority");
    }

    @Test
    void dockersOwnLoginsCountIdentityTokensIncluded() {
        OciRegistry registry = OciRegistry.TOKEN;
        work.write(
                "home/.docker/config.json",
                "{\"auths\": {\"https://" + registry.host() + "/v1/\": {\"identitytoken\": \"" + Account.IDENTITY_TOKEN
                        + "\"}}}");

        assertThat(push(freshPath(registry), PLAIN)).startsWith("sha256:");
    }

    @Test
    void aCredentialHelperKeepsTheLoginForBoth() throws IOException {
        OciRegistry registry = OciRegistry.BASIC;
        Path helper = work.writeExecutable("bin/docker-credential-ours", """
                #!/bin/sh
                case $1 in
                  store) cat > "$0.kept" ;;
                  erase) rm "$0.kept" ;;
                  get) cat "$0.kept" 2>/dev/null || { echo 'credentials not found in native keychain'; exit 1; } ;;
                esac
                """);
        work.set("PATH", helper.getParent() + ":" + Programs.path());
        String config = "{\"credHelpers\": {\"" + registry.host() + "\": \"ours\"}}";
        work.write(LOGINS, config);
        String remote = freshPath(registry);

        run(repositories -> repositories.login(registry.host(), PLAIN.login(Account.USER, Account.PASSWORD)));
        work.helm("push " + ARCHIVE + " " + remote + " --plain-http");
        push(remote, PLAIN);
        run(repositories -> repositories.logout(registry.host()));

        assertThat(refusal(() -> push(remote, PLAIN))).contains("401");
        assertThat(work.path(LOGINS)).hasContent(config);
        Files.delete(helper);
        assertThat(refusal(() -> push(remote, PLAIN)))
                .contains("\"docker-credential-ours\": executable file not found");
    }

    @Test
    void parallelAddsByBothToolsLoseNoEntry() {
        Program helm = Programs.helm();
        try (WebServer server = new WebServer()) {
            server.folder().write("index.yaml", "apiVersion: v1");

            IntStream.range(0, 12)
                    .mapToObj(i -> Background.<Object>call(() -> i % 4 == 0
                            ? work.succeed(helm, "repo add r" + i + " " + server.url())
                            : get(repositories ->
                                    repositories.add(Repository.of("r" + i, server.url(), Access.standard())))))
                    .toList()
                    .forEach(CompletableFuture::join);

            assertThat(work.helm("repo list --no-headers").out()).hasLineCount(12);
        }
    }

    /** Returns the manifest's digest. */
    private String push(String remote, Access access) {
        return get(repositories -> repositories.push(archive, remote, access)).digest();
    }
}
