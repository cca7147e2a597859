package dev.pintle.repository;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Provenance files, with keys that real gpg made, beside real Helm. */
class ProvenanceIT extends WithAWorkspace {
    private static final String ARCHIVE = "c-1.0.0.tgz";

    private final Path archive = work.path(ARCHIVE);
    private final Keyring trusted = Keyring.read(GnuPg.file("public.gpg"));
    private final String keyringFlag = " --keyring " + GnuPg.file("public.gpg");

    @BeforeEach
    void writeChart() {
        work.write(
                "c/Chart.yaml",
                "{apiVersion: v2, name: c, version: 1.0.0, keywords: [a], description: \"é \\n...\\n- b\"}");
        work.write("c/templates/a.yaml", "a: 1");
        work.write("passphrase", GnuPg.PASSPHRASE + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rsa@", "curve@", "sub@", "renewed@"})
    void helmAndGpgVerifyWhatPintleSigns(String key) {
        sign(key);

        assertHelmReports(trusted.verify(archive), "verify " + ARCHIVE);
        assertThat(GnuPg.run("--no-autostart", "--verify", archive + ".prov").err())
                .contains("Good signature");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rsa@", "curve@"})
    void pintleVerifiesWhatHelmSignsAndSignsTheSameText(String key) {
        work.helm("package c --sign --passphrase-file passphrase --keyring " + GnuPg.file("secret.gpg") + " --key "
                + key);
        assertHelmReports(trusted.verify(archive), "verify " + ARCHIVE);
        String helms = signedText();

        sign(key);
        assertThat(signedText()).isEqualTo(helms);
    }

    @Test
    void keyringsAndFilesMayBeSavedInAnyUsualWay() {
        String armored = "Our keys\n" + exported("curve.asc") + "\nand\n" + exported("rsa.asc");
        Path plain = work.write("KEYS", armored);
        Path windows = work.write("windows.asc", ("\uFEFF" + armored.replace("\n", "\r\n")).getBytes(UTF_16LE));
        key(GnuPg.file("secret.asc"), "rsa@").signAndSave(packaged(), work.path(""));
        work.write(ARCHIVE + ".prov", work.read(ARCHIVE + ".prov").replace("\n", "\r\n"));

        for (Path keys : List.of(plain, windows, GnuPg.file("pubring.kbx"))) {
            assertThat(Keyring.read(keys).verify(archive).signers()).containsExactly("rsa@example.com");
        }
    }

    @ParameterizedTest
    @CsvSource({"expired@, key expired", "revoked@, has been revoked"})
    void aKeyThatHasExpiredOrIsRevokedIsRefused(String key, String reason) throws IOException {
        sign(key);
        assertThat(Keyring.read(GnuPg.file("early.gpg")).verify(archive).signers())
                .containsExactly(key + "example.com");
        Path both = followedByPublicKeys("early.gpg");
        Path own = followedByPublicKeys("secret.gpg");

        assertThat(refusal(() -> trusted.verify(archive))).contains(reason);
        assertThat(refusal(() -> Keyring.read(both).verify(archive))).contains(reason);
        assertThat(refusal(() -> key(own, key))).contains(reason);
    }

    @Test
    void aRevocationCertificateInTheKeyringCounts() {
        Keyring keys = Keyring.read(work.write("keys.asc", exported("early.asc") + exported("revocation.asc")));

        sign("rsa@");
        assertThat(keys.verify(archive).signers()).containsExactly("rsa@example.com");
        sign("revoked@");
        assertThat(refusal(() -> keys.verify(archive))).contains("has been revoked");
    }

    @Test
    void eachFailedCheckIsNamed() throws IOException {
        sign("rsa@");
        String signed = work.read(ARCHIVE + ".prov");
        assertThat(refusal(() -> Keyring.read(GnuPg.file("curve.asc")).verify(archive)))
                .contains("unknown entity");
        assertThat(refusal(() -> Keyring.read(work.path("passphrase")))).contains("gpg --export");
        assertThat(refusal(() -> trusted.verify(work.path("c")))).contains("unpacked charts cannot be verified");

        Path other = Files.copy(archive, work.path("other.tgz"));
        assertThat(refusal(() -> trusted.verify(other))).contains("could not load provenance file");
        work.write("other.tgz.prov", signed);
        assertThat(refusal(() -> trusted.verify(other))).contains("does not contain a SHA");

        work.write("c/templates/a.yaml", "a: 2");
        packaged().saveIn(work.path(""));
        assertThat(refusal(() -> trusted.verify(archive))).contains("sha256 sum does not match");
        work.write(ARCHIVE + ".prov", signed.replace("name: c", "name: d"));
        assertThat(refusal(() -> trusted.verify(archive))).contains("changed after it was signed");
        work.write(ARCHIVE + ".prov", signed.substring(0, signed.length() - 120));
        assertThat(refusal(() -> trusted.verify(archive))).contains("signature block");
    }

    @ParameterizedTest
    @CsvSource({
        "secret.gpg, example, more than one key",
        "secret.gpg, nobody, private key not found",
        "secret.gpg, curve@, passphrase for \"curve@example.com\" is wrong",
        "public.gpg, rsa@, gpg --export-secret-keys"
    })
    void aKeyThatCannotSignIsRefused(String keyring, String key, String reason) {
        assertThat(refusal(() -> Keyring.read(GnuPg.file(keyring)).signingKey(key, owner -> new char[0])))
                .contains(reason);
    }

    @Test
    void aRepositorysChartIsCheckedEvenFromTheCache() throws IOException {
        try (WebServer server = new WebServer()) {
            Path site = server.folder().path();
            key(GnuPg.file("secret.gpg"), "rsa@").signAndSave(packaged(), site);
            run(repositories -> repositories.writeIndex(IndexRequest.of(site)));
            run(repositories -> repositories.add(Repository.of("r", server.url(), Access.standard())));
            ChartReference chart = ChartReference.of("r/c").signedBy(trusted);
            assertHelmReports(provenanceOf(chart), "pull r/c --verify");

            Files.delete(site.resolve(ARCHIVE + ".prov"));
            assertThat(refusal(() -> provenanceOf(chart))).contains("failed to fetch provenance");
        }
    }

    @Test
    void aRegistrysChartIsCheckedByBothTools() {
        String remote = freshPath(OciRegistry.OPEN);
        sign("curve@");
        Path unsigned =
                ChartArchive.of(Chart.load(work.path("c")).withVersion("1.1.0")).saveIn(work.path(""));
        run(repositories -> repositories.push(archive, remote, PLAIN));
        run(repositories -> repositories.push(unsigned, remote, PLAIN));
        ChartReference chart = ChartReference.of(remote + "/c").access(PLAIN).signedBy(trusted);

        Provenance provenance = provenanceOf(chart.version("1.0.0"));
        assertThat(provenance.signers()).containsExactly("curve@example.com");
        assertHelmReports(provenance, "pull " + remote + "/c --plain-http --verify --version 1.0.0");
        assertThat(refusal(() -> provenanceOf(chart.version("1.1.0")))).contains("failed to fetch provenance");
    }

    private ChartArchive packaged() {
        return ChartArchive.of(Chart.load(work.path("c")));
    }

    private static SigningKey key(Path keyring, String name) {
        return Keyring.read(keyring).signingKey(name, owner -> GnuPg.PASSPHRASE.toCharArray());
    }

    private void sign(String name) {
        key(GnuPg.file("secret.gpg"), name).signAndSave(packaged(), work.path(""));
    }

    private Provenance provenanceOf(ChartReference chart) {
        return get(repositories -> repositories.fetch(chart)).provenance().orElseThrow();
    }

    private void assertHelmReports(Provenance provenance, String command) {
        assertThat(work.helm(command + keyringFlag).out())
                .endsWith("Signed by: " + String.join(", ", provenance.signers()) + "\nUsing Key With Fingerprint: "
                        + provenance.fingerprint() + "\nChart Hash Verified: " + provenance.digest() + "\n");
    }

    private String exported(String name) {
        return work.read(GnuPg.file(name).toString());
    }

    private Path followedByPublicKeys(String name) throws IOException {
        Path copy = Files.copy(GnuPg.file(name), work.path(name));
        return Files.write(copy, Files.readAllBytes(GnuPg.file("public.gpg")), StandardOpenOption.APPEND);
    }

    private String signedText() {
        return work.read(ARCHIVE + ".prov")
                .replaceFirst("(?s)-----BEGIN PGP SIGNATURE.*", "")
                .replaceAll("sha256:\\w+", "");
    }
}
