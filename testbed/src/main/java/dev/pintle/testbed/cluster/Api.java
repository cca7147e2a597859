package dev.pintle.testbed.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Requests to the API server as its administrator. Paths start with {@code /api} or {@code /apis}. */
public final class Api {
    /** The field manager of what tests write through this class. */
    public static final String MANAGER = "testbed";

    private static final String JSON = "application/json";

    private final HttpClient client;
    private final URI server;
    private final String token;
    private final String manager;

    /** The server said no. */
    public static final class Refusal extends RuntimeException {
        private final int status;

        Refusal(String request, int status, String body) {
            super(request + ": " + status + " " + body);
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    Api(URI server, SSLContext tls, String token) {
        this(
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .sslContext(tls)
                        .build(),
                server,
                token,
                MANAGER);
    }

    private Api(HttpClient client, URI server, String token, String manager) {
        this.client = client;
        this.server = server;
        this.token = token;
        this.manager = manager;
    }

    /** The same rights under another field manager's name. */
    public Api as(String otherManager) {
        return new Api(client, server, token, otherManager);
    }

    public JsonNode get(String path) {
        return parse(text(path));
    }

    public Optional<JsonNode> find(String path) {
        return unlessMissing("GET", path);
    }

    /** For what is not JSON, such as a log. */
    public String text(String path) {
        return send("GET", path, JSON, "");
    }

    public JsonNode create(String collection, String json) {
        return parse(send("POST", collection, JSON, json));
    }

    /** Tries to create an object from YAML or JSON, as a dry run with strict field validation. Empty if that passes. */
    public Optional<Refusal> dryRun(String collection, String object) {
        try {
            send("POST", collection + "?dryRun=All&fieldValidation=Strict", "application/yaml", object);
            return Optional.empty();
        } catch (Refusal e) {
            return Optional.of(e);
        }
    }

    /** A forced server-side apply of JSON or YAML. */
    public JsonNode apply(String path, String object) {
        return parse(
                send("PATCH", path + "?force=true&fieldManager=" + manager, "application/apply-patch+yaml", object));
    }

    /** A JSON merge patch. */
    public JsonNode patch(String path, String json) {
        return parse(send("PATCH", path, "application/merge-patch+json", json));
    }

    /** An object that is already gone is no error. */
    public void delete(String path) {
        unlessMissing("DELETE", path + "?propagationPolicy=Background");
    }

    void delete(String path, String options) {
        send("DELETE", path, JSON, options);
    }

    /** Hands over each object of a collection, then each that changes, until the server ends the watch. */
    void watch(String collection, Consumer<JsonNode> onObject) throws IOException {
        HttpResponse<InputStream> response =
                stream(authorized(collection + "?watch=true").build());
        try (BufferedReader events = new BufferedReader(new InputStreamReader(response.body(), UTF_8))) {
            for (String line = events.readLine(); line != null; line = events.readLine()) {
                JsonNode event = parse(line);
                if (event.path("type").asString("").matches("ADDED|MODIFIED")) {
                    onObject.accept(event.path("object"));
                }
            }
        }
    }

    /** A request that carries no credentials yet. */
    HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(server + path));
    }

    HttpResponse<InputStream> stream(HttpRequest request) throws IOException {
        try {
            return client.send(request, HttpResponse.BodyHandlers.ofInputStream());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }

    private Optional<JsonNode> unlessMissing(String method, String path) {
        try {
            return Optional.of(parse(send(method, path, JSON, "")));
        } catch (Refusal e) {
            if (e.status() != 404) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private String send(String method, String path, String type, String body) {
        HttpRequest request = authorized(path)
                .header("Content-Type", type)
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        try {
            HttpResponse<InputStream> response = stream(request);
            try (InputStream in = response.body()) {
                String answer = new String(in.readAllBytes(), UTF_8);
                if (response.statusCode() >= 300) {
                    throw new Refusal(method + " " + path, response.statusCode(), answer);
                }
                return answer;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private HttpRequest.Builder authorized(String path) {
        return request(path).header("Authorization", "Bearer " + token).header("User-Agent", manager);
    }

    private static JsonNode parse(String json) {
        return JsonMapper.shared().readTree(json);
    }
}
