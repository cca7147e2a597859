package dev.pintle.testbed.hosting;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * Stands in for the upload APIs of ChartMuseum, Artifactory and Nexus, as their makers document them. Every request needs
 * the {@link Account}'s login. What is uploaded is served again.
 */
public final class UploadServer implements AutoCloseable {
    private static final Pattern MUSEUM_API = Pattern.compile("(.*)/api(.*)/charts");

    private final WebServer server;

    public UploadServer(WebServer server) {
        this.server = server;
        server.on("/", this::answer);
    }

    public String url() {
        return server.url();
    }

    public Path file(String path) {
        return server.folder().path().resolve(path);
    }

    /** Such as {@code PUT /repository/charts/shop-1.0.0.tgz}. */
    public List<String> uploads() {
        return server.visits().stream()
                .filter(visit -> !visit.method().equals("GET"))
                .map(visit -> visit.method() + " " + visit.uri())
                .toList();
    }

    private Optional<WebServer.Answer> answer(HttpExchange request) throws IOException {
        byte[] body = request.getRequestBody().readAllBytes();
        if (!Account.BASIC.equals(request.getRequestHeaders().getFirst("Authorization"))) {
            return Optional.of(WebServer.Answer.of(401, "{\"error\":\"unauthorized\"}"));
        }
        return switch (request.getRequestMethod()) {
            case "PUT" -> Optional.of(put(request, body));
            case "POST" -> Optional.of(postForm(request, new String(body, ISO_8859_1)));
            default -> Optional.empty();
        };
    }

    /** Artifactory's part insists on the checksum, which the real one only checks if it is there. */
    private WebServer.Answer put(HttpExchange request, byte[] body) {
        String path = request.getRequestURI().getPath();
        if (path.startsWith("/artifactory/")
                && !sha256(body).equals(request.getRequestHeaders().getFirst("X-Checksum-Sha256"))) {
            return WebServer.Answer.of(409, "checksum mismatch");
        }
        server.folder().write(path.substring(1), body);
        return WebServer.Answer.of(201, "");
    }

    private WebServer.Answer postForm(HttpExchange request, String form) throws IOException {
        Matcher api = MUSEUM_API.matcher(request.getRequestURI().getPath());
        if (!api.matches()) {
            return WebServer.Answer.of(404, "");
        }
        String boundary =
                request.getRequestHeaders().getFirst("Content-Type").replace("multipart/form-data; boundary=", "--");
        Map<String, byte[]> parts = new HashMap<>();
        Pattern.compile("(?s)Content-Disposition: form-data; name=\"(\\w+)\"; filename=.*?\r\n\r\n(.*?)\r\n"
                        + Pattern.quote(boundary))
                .matcher(form)
                .results()
                .forEach(part -> parts.put(part.group(1), part.group(2).getBytes(ISO_8859_1)));
        byte[] chart = requireNonNull(parts.get("chart"));
        String path = (api.group(1) + api.group(2) + "/charts/" + fileNameOf(chart)).substring(1);
        if (Files.exists(file(path))
                && !String.valueOf(request.getRequestURI().getQuery()).startsWith("force")) {
            return WebServer.Answer.of(409, "{\"error\":\"file already exists\"}");
        }
        server.folder().write(path, chart);
        Optional.ofNullable(parts.get("prov"))
                .ifPresent(provenance -> server.folder().write(path + ".prov", provenance));
        return WebServer.Answer.of(201, "{\"saved\":true}");
    }

    /** Chart.yaml is the first file of an archive, and Helm sorts its keys. */
    private static String fileNameOf(byte[] chart) throws IOException {
        String tar = new String(new GZIPInputStream(new ByteArrayInputStream(chart)).readAllBytes(), ISO_8859_1);
        return Pattern.compile("(?ms)^name: (\\S+)$.*?^version: (\\S+)$")
                .matcher(tar)
                .results()
                .map(found -> found.group(1) + "-" + found.group(2) + ".tgz")
                .findFirst()
                .orElseThrow();
    }

    private static String sha256(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
