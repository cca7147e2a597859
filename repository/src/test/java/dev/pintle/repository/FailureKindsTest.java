package dev.pintle.repository;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintle.chart.PintleException.Kind;
import dev.pintle.testbed.hosting.WebServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What the failure of a chart repository tells a caller that does not read its message. */
class FailureKindsTest extends WithAServer {
    @Test
    void aStatusGivesTheKindAndTheUrl() {
        Map.of(
                        400,
                        Kind.REJECTED,
                        401,
                        Kind.NO_CREDENTIALS,
                        403,
                        Kind.NO_PERMISSION,
                        404,
                        Kind.NOT_FOUND,
                        409,
                        Kind.CONFLICT,
                        501,
                        Kind.UNAVAILABLE)
                .forEach((status, kind) -> {
                    server.on("/" + status, request -> Optional.of(WebServer.Answer.of(status, "")));
                    RepositoryException failure = failureOf(
                            () -> fetch(server.url().replace("//", "//me:s3cret@") + "/" + status, Access.standard()));
                    assertThat(failure.kind()).isEqualTo(kind);
                    assertThat(failure.url().orElseThrow())
                            .endsWith("/" + status + "/index.yaml")
                            .doesNotContain("s3cret");
                });
    }

    @Test
    void aRegistryThatKnowsTheUserButGrantsNoScopeIsNoPermission() {
        server.on("/token", request -> Optional.of(WebServer.Answer.of(200, "{\"token\": \"t\"}")));
        server.on(
                "/v2",
                request -> Optional.of(WebServer.Answer.of(
                        401,
                        "",
                        "WWW-Authenticate",
                        "Bearer realm=\"" + server.url() + "/token\",error=\"insufficient_scope\"")));
        ChartReference chart = ChartReference.of(server.url().replace("http", "oci") + "/a:1.0.0");
        assertThat(List.of(LOGIN, Access.standard()))
                .map(access -> failureOf(
                                () -> with(repositories -> repositories.fetch(chart.access(access.plainHttp(true)))))
                        .kind())
                .containsExactly(Kind.NO_PERMISSION, Kind.NO_CREDENTIALS);
    }

    @Test
    void aVersionThatTheIndexLacksIsNotFound() {
        assertThat(failureOf(() -> with(repositories -> repositories.fetch(ChartReference.of("a")
                                .inRepository(server.url())
                                .version("2"))))
                        .kind())
                .isEqualTo(Kind.NOT_FOUND);
    }

    @Test
    void aRefusedIndexGivesItsKindToAnUpdateAndToADependency() {
        with(repositories -> repositories.add(Repository.of("r", elsewhereWithIndex(), Access.standard())));
        elsewhere.requireLogin("/");
        assertThat(with(repositories -> repositories.update(List.of()))
                        .get(0)
                        .exception()
                        .orElseThrow()
                        .kind())
                .isEqualTo(Kind.NO_CREDENTIALS);

        server.requireLogin("/");
        home.write(
                "b/Chart.yaml",
                "{apiVersion: v2, name: b, version: 1.0.0, dependencies: [{name: a, version: 1.0.0, repository: '"
                        + server.url() + "'}]}");
        RepositoryException failure = failureOf(() -> with(repositories -> {
            repositories.updateDependencies(DependencyRequest.of(Path.of("b")));
            return true;
        }));
        assertThat(failure.kind()).isEqualTo(Kind.NO_CREDENTIALS);
        assertThat(failure.url()).contains(server.url() + "/index.yaml");
    }

    @Test
    void aServerThatNeverAnswersIsATimeoutByEitherLimit() {
        CompletableFuture<Optional<WebServer.Answer>> answer = new CompletableFuture<>();
        server.on("/", request -> answer.join());
        Duration brief = Duration.ofMillis(200);
        ChartReference chart = ChartReference.of("a").inRepository(server.url());
        try (Repositories each =
                        Repositories.builder(environment).timeout(brief).build();
                Repositories all =
                        Repositories.builder(environment).deadline(brief).build()) {
            assertThat(List.<Runnable>of(
                            () -> each.fetch(chart),
                            () -> all.fetch(chart),
                            () -> with(repositories -> repositories.fetch(chart.deadline(brief)))))
                    .map(operation -> failureOf(operation).kind())
                    .containsOnly(Kind.TIMEOUT);
        } finally {
            answer.complete(Optional.empty());
        }
    }

    @Test
    void aListenerThatThrowsFailsNothing() {
        try (Repositories repositories = Repositories.builder(environment)
                .onEvent(event -> {
                    events.add(event);
                    throw new IllegalStateException("boom");
                })
                .build()) {
            assertThat(repositories
                            .fetch(ChartReference.of("a").inRepository(server.url()))
                            .archive()
                            .toBytes())
                    .isEqualTo(archive);
        }
        assertThat(events)
                .containsOnlyOnce(new RepositoryEvent.Warned(
                        "a listener has thrown, and the work goes on: java.lang.IllegalStateException: boom"));
    }

    private String elsewhereWithIndex() {
        listAt(elsewhere, "a-1.0.0.tgz");
        return elsewhere.url();
    }

    static RepositoryException failureOf(Runnable operation) {
        return requireNonNull(
                catchThrowableOfType(RepositoryException.class, operation::run), "the operation has succeeded");
    }
}
