package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Background;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that are slow, flaky or wrong. */
class DownloadsTest extends WithAServer {
    @ParameterizedTest
    @ValueSource(ints = {0, 429, 503})
    void aFailureThatPassesIsRetried(int status) {
        AtomicInteger failures = new AtomicInteger(3);
        server.on(
                "/index.yaml",
                request -> Optional.of(WebServer.Answer.of(status, "busy", "Retry-After", "0"))
                        .filter(answer -> failures.getAndDecrement() > 0));
        assertThat(fetch(server.url(), Access.standard()).archive().toBytes()).isEqualTo(archive);
    }

    @Test
    void aFailureThatLastsEndsAndKeepsTheCache() {
        with(repositories -> repositories.add(Repository.of("r", server.url(), Access.standard())));
        server.on("/index.yaml", request -> Optional.of(WebServer.Answer.of(503, "", "Retry-After", "0")));
        assertThat(with(repositories -> repositories.update(List.of()))
                        .get(0)
                        .failure()
                        .orElseThrow())
                .endsWith("503 Service Unavailable");
        assertThat(with(repositories -> repositories.search(SearchQuery.of("a")))
                        .get(0)
                        .version())
                .isEqualTo("1.0.0");
        assertThat(HelmFolders.of(environment).repositoryCache().toFile().list())
                .containsExactlyInAnyOrder("r-index.yaml", "r-charts.txt", "r-index.pintle");
    }

    @Test
    void aServerThatStallsRunsOutOfTime() {
        CompletableFuture<Optional<WebServer.Answer>> never = new CompletableFuture<>();
        server.on("/index.yaml", request -> never.join());
        try (Repositories repositories = Repositories.builder(environment)
                .timeout(Duration.ofMillis(200))
                .build()) {
            assertThatThrownBy(() -> repositories.add(Repository.of("r", server.url(), Access.standard())))
                    .hasMessageContaining("context deadline exceeded");
        } finally {
            never.complete(Optional.empty());
        }
    }

    @Test
    void anIndexIsFetchedAgainOnlyIfItHasChanged() throws IOException {
        with(repositories -> repositories.add(Repository.of("r", server.url(), Access.standard())));
        with(repositories -> repositories.update(List.of()));
        listAt(server, "other.tgz");
        with(repositories -> repositories.update(List.of()));
        Files.writeString(HelmFolders.of(environment).repositoryCache().resolve("r-index.yaml"), "apiVersion: v1");
        with(repositories -> repositories.update(List.of()));
        assertThat(server.visits()).map(WebServer.Visit::status).containsExactly(200, 304, 200, 200);
    }

    @Test
    void anIndexMayComeGzipped() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            Files.copy(server.folder().path().resolve("index.yaml"), gzip);
        }
        server.on(
                "/index.yaml",
                request -> Optional.of(
                        new WebServer.Answer(200, Map.of("Content-Encoding", "gzip"), packed.toByteArray())));
        assertThat(fetch(server.url(), Access.standard()).archive().toBytes()).isEqualTo(archive);
    }

    @Test
    void aCachedChartIsUsedUnlessItIsDamaged() throws IOException {
        with(repositories ->
                repositories.writeIndex(IndexRequest.of(server.folder().path())));
        fetch(server.url(), Access.standard());
        fetch(server.url(), Access.standard());
        String digest = Sha256.of(archive);
        Files.writeString(
                HelmFolders.of(environment).contentCache().resolve(digest.substring(0, 2) + "/" + digest + ".chart"),
                "<html>",
                StandardOpenOption.TRUNCATE_EXISTING);
        assertThat(fetch(server.url(), Access.standard()).archive().toBytes()).isEqualTo(archive);
        assertThat(server.visits())
                .filteredOn(visit -> visit.uri().getPath().endsWith(".tgz"))
                .hasSize(2);
    }

    @Test
    void aLockThatCannotBeWrittenLeavesChartsAsItWas() {
        home.write(
                "p/Chart.yaml",
                "{apiVersion: v2, name: p, version: 1.0.0, dependencies: [{name: a, version: '*', repository: 'file://../a'}]}");
        home.write("p/Chart.lock/in the way", "");
        try (Repositories repositories = Repositories.builder(environment).build()) {
            assertThatThrownBy(() -> repositories.updateDependencies(
                            DependencyRequest.of(home.path().resolve("p"))))
                    .hasMessageContaining("Chart.lock");
        }
        assertThat(home.path().resolve("p/charts")).isEmptyDirectory();
    }

    @Test
    void aServerCannotChooseWhereAChartIsSaved() {
        listAt(server, "odd/..%2F.bashrc");
        server.on("/odd", request -> Optional.of(new WebServer.Answer(200, Map.of(), archive)));
        assertThat(fetch(server.url(), Access.standard()).fileName()).isEqualTo("a-1.0.0.tgz");
    }

    @Test
    void dependenciesComeAtOnceFromAnIndexThatIsFetchedOnce() {
        CountDownLatch both = new CountDownLatch(2);
        server.folder()
                .write(
                        "index.yaml",
                        "{apiVersion: v1, entries: {a: [{name: a, version: 1.0.0, urls: [slow/1]}], b: [{name: b, version: 1.0.0, urls: [slow/2]}]}}");
        server.on("/slow", request -> {
            both.countDown();
            Background.await("the other download", () -> both.getCount() == 0);
            return Optional.of(new WebServer.Answer(200, Map.of(), archive));
        });
        home.write(
                "p/Chart.yaml",
                "{apiVersion: v2, name: p, version: 1.0.0, dependencies: [{name: a, version: '*', repository: 'URL'}, {name: b, version: '*', repository: 'URL'}]}"
                        .replace("URL", server.url()));
        assertThat(home.write("p/charts/.pintle-draft-killed", "half").toFile().setLastModified(0))
                .isTrue();
        try (Repositories repositories = Repositories.builder(environment).build()) {
            repositories.updateDependencies(DependencyRequest.of(home.path().resolve("p")));
        }
        assertThat(server.visits())
                .map(visit -> visit.uri().getPath())
                .containsExactlyInAnyOrder("/index.yaml", "/slow/1", "/slow/2");
        assertThat(home.path().resolve("p/charts").toFile().list()).containsExactly("a-1.0.0.tgz");
    }
}
