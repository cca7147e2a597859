package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Provenance files, with keys that real gpg made, beside real Helm. */
class ProvenanceIT {
    private static final String ARCHIVE = "c-1.0.0.tgz";

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    private final String trust = " --keyring " + GnuPg.file("public.gpg");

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
        sign(InProcess.PINTLE, key);

        assertBothVerify();
        assertThat(GnuPg.run(
                                "--no-autostart",
                                "--verify",
                                work.path(ARCHIVE + ".prov").toString())
                        .err())
                .contains("Good signature");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rsa@", "curve@"})
    void pintleVerifiesWhatHelmSignsAndSignsTheSameText(String key) {
        sign(Programs.helm(), key);
        assertBothVerify();
        String helms = signedText();

        sign(InProcess.PINTLE, key);

        assertThat(signedText()).isEqualTo(helms);
    }

    @Test
    void keyringsAndFilesMayBeSavedInAnyUsualWay() throws IOException {
        String armored = "Our keys\n" + Files.readString(GnuPg.file("curve.asc")) + "\nand\n"
                + Files.readString(GnuPg.file("rsa.asc"));
        work.write("KEYS", armored);
        Files.write(work.path("windows.asc"), ("\uFEFF" + armored.replace("\n", "\r\n")).getBytes(UTF_16LE));
        work.write("passphrase", "\uFEFF" + GnuPg.PASSPHRASE + "\r\n");
        sign(InProcess.PINTLE, "curve@");
        work.pintle("package c --sign --key rsa@ --keyring " + GnuPg.file("secret.asc"));
        work.write(
                ARCHIVE + ".prov",
                Files.readString(work.path(ARCHIVE + ".prov")).replace("\n", "\r\n"));
        work.set("GNUPGHOME", GnuPg.file("").toString());

        for (String flag : List.of(" --keyring KEYS", " --keyring windows.asc", "")) {
            assertThat(work.pintle("verify " + ARCHIVE + flag).out()).startsWith("Signed by: rsa@example.com\n");
        }
    }

    @ParameterizedTest
    @CsvSource({"expired@, key expired", "revoked@, has been revoked"})
    void aKeyThatHasExpiredOrIsRevokedIsRefused(String key, String reason) throws IOException {
        sign(InProcess.PINTLE, key);
        work.pintle("verify " + ARCHIVE + " --keyring " + GnuPg.file("early.gpg"));
        Files.copy(GnuPg.file("early.gpg"), work.path("both.gpg"));
        Files.write(work.path("both.gpg"), Files.readAllBytes(GnuPg.file("public.gpg")), StandardOpenOption.APPEND);
        Files.copy(GnuPg.file("secret.gpg"), work.path("own.gpg"));
        Files.write(work.path("own.gpg"), Files.readAllBytes(GnuPg.file("public.gpg")), StandardOpenOption.APPEND);

        assertThat(work.refusal("verify " + ARCHIVE + trust)).contains(reason);
        assertThat(work.refusal("verify " + ARCHIVE + " --keyring both.gpg")).contains(reason);
        assertThat(work.refusal("package c --sign --keyring own.gpg --key " + key))
                .contains(reason);
    }

    @Test
    void aRevocationCertificateInTheKeyringCounts() throws IOException {
        String revocation = Files.readString(GnuPg.file("revocation.asc"));
        work.write("keys.asc", Files.readString(GnuPg.file("early.asc")) + revocation);
        sign(InProcess.PINTLE, "rsa@");
        work.pintle("verify " + ARCHIVE + " --keyring keys.asc");
        sign(InProcess.PINTLE, "revoked@");
        assertThat(work.refusal("verify " + ARCHIVE + " --keyring keys.asc")).contains("has been revoked");
    }

    @Test
    void eachFailedCheckIsNamed() throws IOException {
        sign(InProcess.PINTLE, "rsa@");
        String signed = Files.readString(work.path(ARCHIVE + ".prov"));
        String template = "template " + ARCHIVE + " --verify";
        assertThat(work.pintle(template + trust).out()).contains("a: 1");
        assertThat(work.refusal(template + " --keyring " + GnuPg.file("curve.asc")))
                .contains("unknown entity");
        assertThat(work.refusal(template + " --keyring passphrase")).contains("gpg --export");
        assertThat(work.refusal("template c --verify" + trust)).contains("unpacked charts cannot be verified");

        Files.copy(work.path(ARCHIVE), work.path("other.tgz"));
        assertThat(work.refusal("verify other.tgz" + trust)).contains("could not load provenance file");
        work.write("other.tgz.prov", signed);
        assertThat(work.refusal("verify other.tgz" + trust)).contains("does not contain a SHA");

        work.write("c/templates/a.yaml", "a: 2");
        work.pintle("package c");
        assertThat(work.refusal(template + trust)).contains("sha256 sum does not match");
        work.write(ARCHIVE + ".prov", signed.replace("name: c", "name: d"));
        assertThat(work.refusal(template + trust)).contains("changed after it was signed");
        work.write(ARCHIVE + ".prov", signed.substring(0, signed.length() - 120));
        assertThat(work.refusal(template + trust)).contains("signature block");
    }

    @Test
    void aFailureToSignLeavesNoArchive() {
        String command = "package c --sign --keyring " + GnuPg.file("secret.gpg") + " --key ";

        assertThat(work.refusal(command + "example")).contains("more than one key");
        assertThat(work.refusal(command + "nobody")).contains("private key not found");
        assertThat(work.refusal(command + "curve@")).contains("--passphrase-file");
        assertThat(work.refusal(command + "curve@ --passphrase-file -"))
                .contains("passphrase for \"curve@example.com\" is wrong");
        assertThat(work.refusal("package c --sign --key rsa@" + trust)).contains("gpg --export-secret-keys");
        assertThat(work.path(ARCHIVE)).doesNotExist();
    }

    @Test
    void aRepositorysChartIsCheckedWhereverItIsFetchedEvenFromTheCache() throws IOException {
        try (WebServer server = new WebServer()) {
            Path site = server.folder().path();
            work.pintle("package c --sign --key rsa@ --keyring " + GnuPg.file("secret.gpg") + " -d " + site);
            work.pintle("repo index " + site);
            work.pintle("repo add r " + server.url());
            work.write(
                    "u/Chart.yaml",
                    "{apiVersion: v2, name: u, version: 1.0.0, dependencies: [{name: c, version: 1.0.0, repository: '@r'}]}");
            List<String> commands =
                    List.of("pull r/c", "show chart r/c", "template r/c", "dependency update u", "dependency build u");
            assertThat(work.pintle("pull r/c --verify" + trust).out())
                    .isEqualTo(work.succeed(Programs.helm(), "pull r/c --verify" + trust)
                            .out());
            commands.forEach(command -> work.pintle(command + " --verify" + trust));

            Files.delete(site.resolve(ARCHIVE + ".prov"));

            assertThat(commands)
                    .allSatisfy(command -> assertThat(work.refusal(command + " --verify" + trust))
                            .contains("failed to fetch provenance"));
        }
    }

    @Test
    void aRegistrysChartIsCheckedByBothTools() {
        String remote = "oci://" + OciRegistry.OPEN.host() + "/provenance";
        sign(InProcess.PINTLE, "curve@");
        work.pintle("push " + ARCHIVE + " " + remote + " --plain-http");
        work.pintle("package c --version 1.1.0");
        work.pintle("push c-1.1.0.tgz " + remote + " --plain-http");
        String pull = "pull " + remote + "/c --plain-http --verify" + trust + " --version ";

        assertThat(work.pintle(pull + "1.0.0").out())
                .contains("Signed by: curve@example.com")
                .isEqualTo(work.succeed(Programs.helm(), pull + "1.0.0").out());
        assertThat(work.refusal(pull + "1.1.0")).contains("failed to fetch provenance");
    }

    private void sign(Program program, String key) {
        work.succeed(
                program,
                "package c --sign --passphrase-file passphrase --keyring " + GnuPg.file("secret.gpg") + " --key "
                        + key);
    }

    private void assertBothVerify() {
        assertThat(work.pintle("verify " + ARCHIVE + trust).out())
                .contains("Chart Hash Verified")
                .isEqualTo(work.succeed(Programs.helm(), "verify " + ARCHIVE + trust)
                        .out());
    }

    private String signedText() {
        return LocalFiles.read(work.path(ARCHIVE + ".prov"))
                .replaceFirst("(?s)-----BEGIN PGP SIGNATURE.*", "")
                .replaceAll("sha256:\\w+", "");
    }
}
