package dev.pintle.testbed.sigstore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.hosting.WebServer.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.tsp.TSPAlgorithms;
import org.bouncycastle.tsp.TimeStampRequestGenerator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An identity provider, Fulcio, Rekor and a timestamp authority behind one address, with their trusted root. */
public final class PrivateSigstore implements AutoCloseable {
    public static final String ISSUER = "https://issuer.invalid";

    /** Whom the stand-in for GitHub Actions names in its tokens. */
    public static final String WORKFLOW =
            "https://github.invalid/shop/charts/.github/workflows/release.yml@refs/heads/main";

    static final Map<String, String> ALWAYS = Map.of("start", "2000-01-01T00:00:00Z");
    private static final String JOB_SECRET = "job-secret";

    private final WebServer server = new WebServer();
    private final WebServer deadEnd = new WebServer();
    private final Fulcio fulcio = new Fulcio();
    private final Rekor rekor = new Rekor();
    private final TimestampAuthority timestamps = fulcio.timestampAuthority();
    private final ServiceKey provider = ServiceKey.generate();
    private final Map<String, JsonNode> tokens = new ConcurrentHashMap<>();
    private final Path trustedRoot = server.folder().write("trusted_root.json", Bytes.JSON.writeValueAsBytes(root()));

    public PrivateSigstore() {
        this(Duration.ZERO);
    }

    /** Its log dates each entry that much too late. */
    public PrivateSigstore(Duration logDelay) {
        server.on("/api/v1/signingCert", this::certify);
        server.on("/api/v2/signingCert", this::certify);
        server.on("/api/v2/log/entries", request -> Optional.of(rekor.addByVersion2(body(request))));
        server.on(
                "/api/v1/timestamp",
                request -> Optional.of(timestamps.stamp(
                        request.getRequestBody().readAllBytes(),
                        Clock.systemUTC().instant())));
        server.on(
                "/api/v1/log/entries",
                request -> Optional.of(
                        rekor.add(body(request), Clock.systemUTC().instant().plus(logDelay))));
        server.on(
                "/github",
                request -> Optional.of(
                        bearer(request).equals(JOB_SECRET)
                                        && request.getRequestURI().getQuery().endsWith("&audience=sigstore")
                                ? json(200, Map.of("value", token(WORKFLOW)))
                                : Answer.of(403, "")));
    }

    /** Of both Fulcio and Rekor. */
    public String url() {
        return server.url();
    }

    public List<WebServer.Visit> visits() {
        return server.visits();
    }

    public Path trustedRoot() {
        return trustedRoot;
    }

    /** For cosign's {@code --signing-config}: that version of Rekor's API, and a timestamp. */
    public String signingConfig(int rekorVersion) {
        return Bytes.JSON.writeValueAsString(Map.of(
                "mediaType", "application/vnd.dev.sigstore.signingconfig.v0.2+json",
                "caUrls", service("", 1),
                "rekorTlogUrls", service("", rekorVersion),
                "rekorTlogConfig", Map.of("selector", "ANY"),
                "tsaUrls", service("/api/v1/timestamp", 1),
                "tsaConfig", Map.of("selector", "ANY")));
    }

    private Object service(String path, int version) {
        return List.of(
                Map.of("url", url() + path, "majorApiVersion", version, "validFor", ALWAYS, "operator", "testbed"));
    }

    /** For a mail address or an https URI. Fulcio takes only the tokens that were made here. */
    public String token(String identity) {
        Map<String, Object> claims =
                new HashMap<>(Map.of("iss", ISSUER, "aud", "sigstore", "sub", identity, "exp", Integer.MAX_VALUE));
        if (!identity.startsWith("https:")) {
            claims.putAll(Map.of("sub", "1234", "email", identity, "email_verified", true));
        }
        Base64.Encoder encoder = Base64.getUrlEncoder().withoutPadding();
        String content = encoder.encodeToString("{\"alg\":\"ES256\"}".getBytes(UTF_8)) + "."
                + encoder.encodeToString(Bytes.JSON.writeValueAsBytes(claims));
        String token = content + "." + encoder.encodeToString(provider.sign(content.getBytes(UTF_8)));
        tokens.put(token, Bytes.JSON.valueToTree(claims));
        return token;
    }

    /**
     * The bundle as if Rekor 2 had logged it: with a timestamp, and a {@code hashedrekord} entry for its signature.
     *
     * @param hashed what the entry has the digest of
     */
    public String loggedByRekor2(String bundleJson, byte[] hashed) throws IOException {
        JsonNode bundle = Bytes.JSON.readTree(bundleJson);
        ObjectNode material = (ObjectNode) bundle.path("verificationMaterial");
        String signature = bundle.at("/dsseEnvelope/signatures/0/sig").asString();
        Object request = Map.of(
                "digest", Bytes.base64(Bytes.sha256(hashed)),
                "signature",
                        Map.of(
                                "content",
                                signature,
                                "verifier",
                                Map.of("x509Certificate", material.path("certificate"))));
        Answer entry = rekor.addByVersion2(Bytes.JSON.valueToTree(Map.of("hashedRekordRequestV002", request)));
        byte[] query = new TimeStampRequestGenerator()
                .generate(TSPAlgorithms.SHA256, Bytes.sha256(Bytes.decoded(signature)))
                .getEncoded();
        Answer stamp = timestamps.stamp(query, Clock.systemUTC().instant());
        material.putArray("tlogEntries").add(Bytes.JSON.readTree(entry.body()));
        material.putObject("timestampVerificationData")
                .putArray("rfc3161Timestamps")
                .addObject()
                .put("signedTimestamp", Bytes.base64(stamp.body()));
        return Bytes.JSON.writeValueAsString(bundle);
    }

    /** What a job with {@code id-token: write} has in its environment. */
    public Map<String, String> gitHubVariables() {
        return Map.of(
                "ACTIONS_ID_TOKEN_REQUEST_URL",
                url() + "/github?api-version=2.0",
                "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
                JOB_SECRET);
    }

    /** Variables that give cosign the services' keys, and send all but loopback to a proxy that serves nothing. */
    public Map<String, String> cosignVariables() {
        return Map.of(
                "HTTPS_PROXY", deadEnd.url(),
                "HTTP_PROXY", deadEnd.url(),
                "TUF_ROOT", server.folder().path().resolve("tuf").toString(),
                "SIGSTORE_CT_LOG_PUBLIC_KEY_FILE", keyFile("ct.pub", fulcio.certificateLog),
                "SIGSTORE_REKOR_PUBLIC_KEY", keyFile("rekor.pub", rekor.key));
    }

    private synchronized String keyFile(String name, ServiceKey key) {
        Path file = server.folder().path().resolve(name);
        return (Files.exists(file) ? file : server.folder().write(name, Bytes.pem("PUBLIC KEY", key.der()))).toString();
    }

    private Optional<Answer> certify(HttpExchange request) throws IOException {
        JsonNode claims = tokens.get(bearer(request));
        // It repeats a bad token, as a careless server might.
        return Optional.of(
                claims == null
                        ? Answer.of(401, "unknown token " + bearer(request))
                        : fulcio.answer(body(request), claims));
    }

    private Map<String, Object> root() {
        return Map.of(
                "mediaType", "application/vnd.dev.sigstore.trustedroot+json;version=0.1",
                "certificateAuthorities", authority(fulcio.chain),
                "timestampAuthorities", authority(timestamps.chain()),
                "tlogs", List.of(rekor.key.asLog(url())),
                "ctlogs", List.of(fulcio.certificateLog.asLog(url())));
    }

    private Object authority(List<byte[]> chain) {
        Object certificates =
                chain.stream().map(der -> Map.of("rawBytes", Bytes.base64(der))).toList();
        return List.of(Map.of("uri", url(), "validFor", ALWAYS, "certChain", Map.of("certificates", certificates)));
    }

    private static String bearer(HttpExchange request) {
        return requireNonNullElse(request.getRequestHeaders().getFirst("Authorization"), "")
                .replaceFirst("(?i)bearer ", "");
    }

    private static JsonNode body(HttpExchange request) {
        return Bytes.JSON.readTree(request.getRequestBody());
    }

    static Answer json(int status, Object body) {
        return Answer.of(status, Bytes.JSON.writeValueAsString(body), "Content-Type", "application/json");
    }

    @Override
    public void close() {
        server.close();
        deadEnd.close();
    }
}
