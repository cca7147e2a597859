package dev.pintle.cli;

import com.sun.net.httpserver.HttpExchange;
import dev.pintle.repository.internal.store.Sha256;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.hosting.WebServer.Answer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** One repository in memory with the referrers API, which Docker's registry lacks. It lists one referrer to a page. */
final class StandInRegistry implements AutoCloseable {
    private static final String INDEX = "application/vnd.oci.image.index.v1+json";

    /** By digest or tag. */
    final Map<String, byte[]> stored = new ConcurrentHashMap<>();
    /** Asked first. */
    volatile WebServer.Rule quirk = request -> Optional.empty();

    private final WebServer server = new WebServer();
    private final List<JsonValue> referrers = new CopyOnWriteArrayList<>();
    private final Map<String, ByteArrayOutputStream> uploads = new ConcurrentHashMap<>();

    StandInRegistry() {
        server.on("/v2/", request -> {
            Optional<Answer> odd = quirk.answer(request);
            return odd.isPresent() ? odd : Optional.of(answer(request));
        });
    }

    String host() {
        return server.url().substring("http://".length());
    }

    private Answer answer(HttpExchange request) throws IOException {
        String path = request.getRequestURI().getPath();
        String name = path.substring(path.lastIndexOf('/') + 1);
        byte[] body = request.getRequestBody().readAllBytes();
        if (path.contains("/referrers/")) {
            return page(name, request.getRequestURI());
        } else if (path.contains("/uploads/")) {
            return upload(request.getRequestMethod(), name.isEmpty() ? path + UUID.randomUUID() : path, body);
        } else if (request.getRequestMethod().equals("PUT")) {
            return keepManifest(name, body);
        }
        byte[] content = stored.get(name);
        if (content == null) {
            return Answer.of(name.isEmpty() ? 200 : 404, "");
        }
        Map<String, String> headers = Map.of(
                "Content-Type",
                "application/vnd.oci.image.manifest.v1+json",
                "Content-Length",
                String.valueOf(content.length),
                "Docker-Content-Digest",
                Sha256.PREFIX + Sha256.of(content));
        return new Answer(200, headers, request.getRequestMethod().equals("HEAD") ? new byte[0] : content);
    }

    private Answer upload(String method, String place, byte[] part) {
        ByteArrayOutputStream content = uploads.computeIfAbsent(place, key -> new ByteArrayOutputStream());
        content.writeBytes(part);
        if (method.equals("PUT")) {
            keep(content.toByteArray());
        }
        return Answer.of(method.equals("PUT") ? 201 : 202, "", "Location", place);
    }

    private String keep(byte[] content) {
        String digest = Sha256.PREFIX + Sha256.of(content);
        stored.put(digest, content);
        return digest;
    }

    private Answer keepManifest(String name, byte[] body) {
        stored.put(name, body);
        JsonValue manifest = Json.read(body);
        referrers.add(manifest.without("layers")
                .without("config")
                .with("digest", keep(body))
                .with("size", body.length));
        return Answer.of(201, "");
    }

    private Answer page(String subject, URI asked) {
        List<JsonValue> all = referrers.stream()
                .filter(each -> each.text("subject", "digest").equals(subject))
                .toList();
        int page = asked.getQuery() == null || !asked.getQuery().startsWith("page=")
                ? 0
                : Integer.parseInt(asked.getQuery().substring("page=".length()));
        String index = Json.write(JsonValue.EMPTY
                .with("schemaVersion", 2)
                .with("mediaType", INDEX)
                .with("manifests", all.stream().skip(page).limit(1).toList()));
        return page + 1 < all.size()
                ? Answer.of(
                        200,
                        index,
                        "Content-Type",
                        INDEX,
                        "Link",
                        "<" + asked.getPath() + "?page=" + (page + 1) + ">; rel=\"next\"")
                : Answer.of(200, index, "Content-Type", INDEX);
    }

    @Override
    public void close() {
        server.close();
    }
}
