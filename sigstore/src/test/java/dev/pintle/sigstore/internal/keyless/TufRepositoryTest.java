package dev.pintle.sigstore.internal.keyless;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.repository.internal.Sha256;
import dev.pintle.support.internal.json.GoMaps;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.sigstore.PrivateSigstore;
import dev.sigstore.trustroot.SigstoreTrustedRoot;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A TUF repository on loopback, whose roles all have one key. */
class TufRepositoryTest {
    @AutoClose
    final PrivateSigstore sigstore = new PrivateSigstore();

    @AutoClose
    final Scratch home = new Scratch();

    @AutoClose
    final WebServer mirror = new WebServer();

    private final Map<String, String> variables = new HashMap<>();
    private KeyPair key;
    private String firstRoot;
    private String target;

    @BeforeEach
    void publish() throws IOException, GeneralSecurityException {
        variables.put("HOME", home.path().toString());
        key = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        firstRoot = publish(mirror);
    }

    @Test
    void comesThroughTheProxyOfTheEnvironmentAndThenFromTheCache() {
        variables.put("HTTP_PROXY", mirror.url());
        assertThat(fetch("http://" + Authority.SERVER_NAME).getCAs()).hasSize(1);
        assertThat(fetch("http://" + Authority.SERVER_NAME).getTLogs()).hasSize(1);
        assertThat(mirror.visits())
                .allSatisfy(visit -> assertThat(visit.uri()).hasHost(Authority.SERVER_NAME))
                .map(visit -> visit.uri().getPath())
                .containsOnlyOnce("/" + target);
    }

    @Test
    void theServerNeedsATrustedCertificate() throws IOException, GeneralSecurityException {
        Authority authority = new Authority();
        try (WebServer secure = new WebServer(authority)) {
            publish(secure);
            assertThatThrownBy(() -> fetch(secure.url())).hasMessageContaining("unknown authority");
            variables.put(
                    "SSL_CERT_FILE",
                    home.write("ca.crt", authority.certificatePem()).toString());
            assertThat(fetch(secure.url()).getCAs()).hasSize(1);
        }
    }

    @Test
    void aChangedTargetAndARefusalFail() throws IOException {
        mirror.folder().write(target, Files.readString(sigstore.trustedRoot()).replace("2000-", "1999-"));
        assertThatThrownBy(() -> fetch(mirror.url())).hasMessageContainingAll("cannot fetch", "hash");
        mirror.on("/", request -> Optional.of(WebServer.Answer.of(403, "")));
        assertThatThrownBy(() -> fetch(mirror.url())).hasMessageContaining("403");
    }

    @Test
    void theBuiltInRootBelievesNoOtherKeys() {
        TufRepository impostor = new TufRepository(mirror.url(), TufRepository.PUBLIC.firstRoot());
        assertThatThrownBy(() -> impostor.fetchTrustedRoot(new Environment(variables, home.path())))
                .isInstanceOf(OperationFailure.class);
        assertThat(mirror.visits().get(0).uri().getPath()).matches("/\\d+\\.root\\.json");
    }

    @Test
    void anUpdateThatFailsLeavesOnlyItsRootAndIsNotRepeated() {
        mirror.on("/1.targets.json", request -> Optional.of(WebServer.Answer.of(403, "")));
        TrustedRoot root = new TrustedRoot(
                null, new TufRepository(mirror.url(), () -> firstRoot), new Environment(variables, home.path()));
        assertThatThrownBy(root::get).hasMessageContaining("403");
        assertThatThrownBy(root::get).hasMessageContaining("403");
        assertThat(mirror.visits()).map(visit -> visit.uri().getPath()).containsOnlyOnce("/timestamp.json");
        assertThat(home.path().resolve(".sigstore-java/root").toFile().list()).containsExactly("root.json");
    }

    @Test
    void parallelRunsMendAFileThatWasCutShort() {
        fetch(mirror.url());
        for (String name : List.of("root", "timestamp", "snapshot", "targets", "targets/trusted_root")) {
            home.write(".sigstore-java/root/" + name + ".json", "{\"sig");
            Stream.of(1, 2, 3)
                    .parallel()
                    .forEach(run -> assertThat(fetch(mirror.url()).getCAs()).hasSize(1));
        }
    }

    @Test
    void anOlderTimestampIsRefused() throws IOException {
        fetch(mirror.url());
        String name = ".sigstore-java/root/timestamp.json";
        home.write(
                name,
                Json.write(
                        Json.read(Files.readAllBytes(home.path().resolve(name))).withAt(2, "signed", "version")));
        assertThatThrownBy(() -> fetch(mirror.url())).hasMessageContaining("version");
        assertThatThrownBy(() -> fetch(mirror.url())).hasMessageContaining("version");
    }

    private SigstoreTrustedRoot fetch(String url) {
        return new TufRepository(url, () -> firstRoot).fetchTrustedRoot(new Environment(variables, home.path()));
    }

    /** Writes the repository, and returns its root. */
    private String publish(WebServer server) throws IOException, GeneralSecurityException {
        byte[] content = Files.readAllBytes(sigstore.trustedRoot());
        target = "targets/" + Sha256.of(content) + ".trusted_root.json";
        server.folder().write(target, content);
        Object file = Map.of("length", content.length, "hashes", Map.of("sha256", Sha256.of(content)));
        server.folder()
                .write("1.targets.json", signed("targets", Map.of("targets", Map.of("trusted_root.json", file))));
        server.folder()
                .write(
                        "1.snapshot.json",
                        signed("snapshot", Map.of("meta", Map.of("targets.json", Map.of("version", 1)))));
        server.folder()
                .write(
                        "timestamp.json",
                        signed("timestamp", Map.of("meta", Map.of("snapshot.json", Map.of("version", 1)))));
        String raw = HexFormat.of().formatHex(key.getPublic().getEncoded(), 12, 44);
        Object role = Map.of("keyids", List.of("k"), "threshold", 1);
        return signed(
                "root",
                Map.of(
                        "consistent_snapshot", true,
                        "keys",
                                Map.of(
                                        "k",
                                        Map.of(
                                                "keytype",
                                                "ed25519",
                                                "scheme",
                                                "ed25519",
                                                "keyval",
                                                Map.of("public", raw))),
                        "roles", Map.of("root", role, "targets", role, "snapshot", role, "timestamp", role)));
    }

    private String signed(String role, Map<String, Object> fields) throws GeneralSecurityException {
        JsonValue content = GoMaps.sorted(new JsonValue(fields)
                .with("_type", role)
                .with("spec_version", "1.0")
                .with("version", 1)
                .with("expires", "2999-01-01T00:00:00Z"));
        Signature signer = Signature.getInstance("Ed25519");
        signer.initSign(key.getPrivate());
        signer.update(Json.write(content).getBytes(UTF_8));
        Object signature = Map.of("keyid", "k", "sig", HexFormat.of().formatHex(signer.sign()));
        return Json.write(Map.of("signed", content, "signatures", List.of(signature)));
    }
}
