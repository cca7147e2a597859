package dev.pintle.testbed.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Loopback;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Serves a folder with entity tags, records what it is asked, and lets a test answer chosen paths itself. */
public final class WebServer implements AutoCloseable {
    /** What was asked, and the status of the answer. */
    public record Visit(String method, URI uri, Headers headers, int status) {
        public String header(String name) {
            return requireNonNullElse(headers.getFirst(name), "");
        }
    }

    /** A status of zero hangs up without a word. */
    @SuppressWarnings("ArrayRecordComponent") // It is sent once, and never compared.
    public record Answer(int status, Map<String, String> headers, byte[] body) {
        public static Answer of(int status, String body, String... namesAndValues) {
            Map<String, String> headers = new HashMap<>();
            for (int i = 0; i < namesAndValues.length; i += 2) {
                headers.put(namesAndValues[i], namesAndValues[i + 1]);
            }
            return new Answer(status, headers, body.getBytes(UTF_8));
        }
    }

    /** Empty leaves the request to the folder. */
    @FunctionalInterface
    public interface Rule {
        Optional<Answer> answer(HttpExchange request) throws IOException;
    }

    private final Scratch folder = new Scratch();
    private final List<Visit> visits = new CopyOnWriteArrayList<>();
    private final Map<String, Rule> rules = new ConcurrentHashMap<>();
    private final HttpServer server;

    public WebServer() {
        this.server = Loopback.serve(this::handle);
    }

    public WebServer(Authority authority) {
        this.server = Loopback.serve(authority.serverTls(), this::handle);
    }

    public String url() {
        return (server instanceof HttpsServer ? "https://" : "http://") + Loopback.HOST + ":"
                + server.getAddress().getPort();
    }

    public Scratch folder() {
        return folder;
    }

    public List<Visit> visits() {
        return List.copyOf(visits);
    }

    /** For the paths that start so. */
    public void on(String prefix, Rule rule) {
        rules.put(prefix, rule);
    }

    public void requireLogin(String prefix) {
        on(
                prefix,
                request -> Account.BASIC.equals(request.getRequestHeaders().getFirst("Authorization"))
                        ? Optional.empty()
                        : Optional.of(Answer.of(401, "")));
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = answer(exchange);
            visits.add(new Visit(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    exchange.getRequestHeaders(),
                    answer.status()));
            if (answer.status() != 0) {
                answer.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(answer.status(), answer.body().length == 0 ? -1 : answer.body().length);
                exchange.getResponseBody().write(answer.body());
            }
        }
    }

    private Answer answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        for (Map.Entry<String, Rule> rule : rules.entrySet()) {
            Optional<Answer> own =
                    path.startsWith(rule.getKey()) ? rule.getValue().answer(exchange) : Optional.empty();
            if (own.isPresent()) {
                return own.get();
            }
        }
        Path file = Path.of(folder.path() + path).normalize();
        if (!file.startsWith(folder.path()) || !Files.isRegularFile(file)) {
            return Answer.of(404, "");
        }
        byte[] content = Files.readAllBytes(file);
        String tag = "\"" + Arrays.hashCode(content) + "\"";
        return tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))
                ? Answer.of(304, "")
                : new Answer(200, Map.of("ETag", tag), content);
    }

    @Override
    public void close() {
        server.stop(0);
        folder.close();
    }
}
