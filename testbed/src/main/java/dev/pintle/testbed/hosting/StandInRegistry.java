package dev.pintle.testbed.hosting;

import com.sun.net.httpserver.HttpExchange;
import dev.pintle.testbed.hosting.WebServer.Answer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One repository in memory with the referrers API, which Docker's registry lacks. It lists one referrer to a page. */
public final class StandInRegistry implements AutoCloseable {
    private static final String INDEX = "application/vnd.oci.image.index.v1+json";

    /** By digest or tag. */
    public final Map<String, byte[]> stored = new ConcurrentHashMap<>();
    /** Asked first. */
    public volatile WebServer.Rule quirk = request -> Optional.empty();

    private final WebServer server = new WebServer();
    private final List<ObjectNode> referrers = new CopyOnWriteArrayList<>();
    private final Map<String, ByteArrayOutputStream> uploads = new ConcurrentHashMap<>();

    public StandInRegistry() {
        server.on("/v2/", request -> {
            Optional<Answer> odd = quirk.answer(request);
            return odd.isPresent() ? odd : Optional.of(answer(request));
        });
    }

    public String host() {
        return server.url().substring("http://".length());
    }

    /** Such as {@code sha256:9f86…}. */
    public static String digestOf(byte[] content) {
        try {
            return "sha256:"
                    + HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    private Answer answer(HttpExchange request) throws IOException {
        String path = request.getRequestURI().getPath();
        String name = path.substring(path.lastIndexOf('/') + 1);
        byte[] body = request.getRequestBody().readAllBytes();
        if (path.contains("/referrers/")) {
            return page(name, request.getRequestURI());
        } else if (path.endsWith("/tags/list")) {
            List<String> tags = stored.keySet().stream()
                    .filter(key -> !key.contains(":"))
                    .sorted()
                    .toList();
            return Answer.of(200, JsonMapper.shared().writeValueAsString(Map.of("tags", tags)));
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
                digestOf(content));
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
        String digest = digestOf(content);
        stored.put(digest, content);
        return digest;
    }

    private Answer keepManifest(String name, byte[] body) {
        stored.put(name, body);
        ObjectNode manifest = (ObjectNode) JsonMapper.shared().readTree(body);
        referrers.add(manifest.remove(List.of("layers", "config"))
                .put("digest", keep(body))
                .put("size", body.length));
        return Answer.of(201, "");
    }

    private Answer page(String subject, URI asked) {
        List<ObjectNode> all = referrers.stream()
                .filter(each -> each.at("/subject/digest").asString("").equals(subject))
                .toList();
        int page = asked.getQuery() == null || !asked.getQuery().startsWith("page=")
                ? 0
                : Integer.parseInt(asked.getQuery().substring("page=".length()));
        String index = JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "schemaVersion",
                        2,
                        "mediaType",
                        INDEX,
                        "manifests",
                        all.stream().skip(page).limit(1).toList()));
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
