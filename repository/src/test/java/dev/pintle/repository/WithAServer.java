package dev.pintle.repository;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.WebServer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** A web server with one chart and its index, and a home for Helm's files. */
abstract class WithAServer {
    static final Access LOGIN = Access.standard().login(Account.USER, Account.PASSWORD);

    final Map<String, String> environment = new HashMap<>();
    final List<RepositoryEvent> events = new CopyOnWriteArrayList<>();

    @AutoClose
    final Scratch home = new Scratch();

    @AutoClose
    final WebServer server = new WebServer();

    @AutoClose
    final WebServer elsewhere = new WebServer();

    byte[] archive;

    @BeforeEach
    void publish() {
        environment.put("HOME", home.path().toString());
        home.write("a/Chart.yaml", "{apiVersion: v2, name: a, version: 1.0.0}");
        archive = ChartArchive.of(Chart.load(home.path().resolve("a"))).toBytes();
        server.folder().write("a-1.0.0.tgz", archive);
        elsewhere.folder().write("a-1.0.0.tgz", archive);
        listAt(server, "a-1.0.0.tgz");
    }

    static void listAt(WebServer repository, String url) {
        repository
                .folder()
                .write(
                        "index.yaml",
                        "{apiVersion: v1, entries: {a: [{name: a, version: 1.0.0, urls: ['" + url + "']}]}}");
    }

    <T> T with(Function<Repositories, T> operation) {
        try (Repositories repositories = Repositories.builder(environment)
                .workingFolder(home.path())
                .timeout(Duration.ofSeconds(30))
                .onEvent(events::add)
                .build()) {
            return operation.apply(repositories);
        }
    }

    Download fetch(String repositoryUrl, Access access) {
        return with(repositories -> repositories.fetch(
                ChartReference.of("a").inRepository(repositoryUrl).access(access)));
    }

    static List<String> logins(WebServer visited) {
        return visited.visits().stream()
                .map(visit -> visit.header("Authorization"))
                .toList();
    }
}
