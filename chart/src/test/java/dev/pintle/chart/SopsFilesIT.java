package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Sops;
import dev.pintle.testbed.Workspace;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values files that real {@code sops} encrypted. */
class SopsFilesIT {
    private static final String PLAIN = """
            # production
            db:
              password: hunter2
              pin: 12345678
              host_unencrypted: db.internal
            users:
              # the first
              - name: ada
              - name: bob
            """;

    @AutoClose
    private final Workspace work = new Workspace();

    private final Sops sops = new Sops(work.path("home"));

    /** It has the key, and no {@code PATH} on which to find {@code sops}. */
    private final Map<String, String> environment =
            new HashMap<>(Map.of("HOME", work.path("home").toString()));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "unencrypted_suffix: _unencrypted",
                "unencrypted_suffix: _plain",
                "encrypted_suffix: _secret",
                "unencrypted_regex: '^(a|db)$|ю'",
                "encrypted_regex: 'ass|^.:|^$'",
                "unencrypted_comment_regex: 'sops:show'",
                "encrypted_comment_regex: 'sops:hide'",
            })
    void randomValuesRenderAsTheirPlainText(String rule) {
        Chart chart = chart("data: {{ toYaml .Values | b64enc }}\njson: {{ toJson .Values | b64enc }}");
        RandomValuesFile files = new RandomValuesFile(new Random(Long.getLong("pintle.seed", 1) + rule.hashCode()));
        long rounds = Math.max(1, Math.round(3 * Double.parseDouble(System.getProperty("pintle.scale", "1"))));
        String key = "{age: [" + sops.recipient() + "]}";
        String otherKey = "{age: [" + new Sops(work.path("other")).recipient() + "]}";
        for (int i = 0; i < rounds * 8; i++) {
            boolean isJson = i % 2 == 1;
            // sops moves some comments as it writes, and then cannot itself decrypt a file whose rule goes by comments.
            boolean needsProgram = i / 4 % 2 == 1 && !rule.contains("comment");
            Path config = work.write(
                    "config.yaml",
                    "creation_rules: [{" + rule + ", mac_only_encrypted: " + (i / 2 % 2 == 1) + ", key_groups: [" + key
                            + (needsProgram ? ", " + otherKey : "") + "]}]");
            environment.put("PATH", needsProgram ? Programs.path() : "");
            environment.put("SOPS_AGE_KEY_FILE", "other/" + Sops.KEY_FILE);
            String plain = isJson ? files.json() : files.yaml();

            String encrypted = sops.encrypt(isJson ? "json" : "yaml", plain, "--config " + config);

            assertThat(encrypted).contains(rule.substring(0, rule.indexOf(':')));
            assertThatCode(() -> assertThat(decrypted(encrypted)).isEqualTo(decrypted(plain)))
                    .as("%s%n%s", plain, encrypted)
                    .doesNotThrowAnyException();
            assertThat(chart.render(builder(encrypted).build()).toBytes())
                    .isEqualTo(chart.render(builder(plain).build()).toBytes());
        }
    }

    @Test
    void whatSopsRespellsIsReadAsSopsPrintsIt() {
        String values = "{a: yes, b: 0644, c: 2024-01-02, d: 2024-01-02T03:04:05.10+02:00, e: !!binary /w==, f: 1:30}";
        String encrypted = sops.encrypt("yaml", "x: &x " + values + "\nz:\n  <<: *x\n  g: 1\n", "");
        String partly = sops.encrypt("yaml", "x_unencrypted: " + values.replace("/w==", "aGk="), "");
        for (String file : List.of(encrypted, partly)) {
            assertThat(decrypted(file)).isEqualTo(decrypted(sops.decrypt(file)));
        }
    }

    @Test
    void textThatSopsGarblesInYamlIsWholeOrRefused() {
        String plain = "a: \"\\tb\\nc\"\nd: \"\\x7f\\N\\uFEFF\"\n";
        assertThat(decrypted(sops.encrypt("yaml", plain + "e: [\" f\\ng\"]", "")))
                .isEqualTo(decrypted(plain + "e: [\" f\\ng\"]"));

        String flags = forSsh();
        assertThat(decrypted(sops.encrypt("yaml", plain, flags))).isEqualTo(decrypted(plain));
        assertThat(refusal(sops.encrypt("yaml", plain + "---\ne: f", flags))).hasMessageContaining("sops");
    }

    @Test
    void aFileIsReadHoweverItWasSaved() {
        for (String encrypted : List.of(sops.encrypt("yaml", PLAIN, ""), sops.encrypt("json", "{\"a\": \"é\"}", ""))) {
            Map<String, ?> expected = decrypted(encrypted);
            String windows = "\uFEFF" + encrypted.replace("\n", "\r\n");
            for (byte[] saved : List.of(windows.getBytes(UTF_8), windows.getBytes(UTF_16LE))) {
                Path file = work.write("saved", saved);
                assertThat(Values.builder(environment, work.path(""))
                                .file(file)
                                .build()
                                .toMap())
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void keysAreFoundWhereSopsLooks() {
        String encrypted = sops.encrypt("yaml", PLAIN, "");
        String keys = new Sops(work.path("other")).keyFile() + sops.keyFile();
        work.write("xdg/sops/age/keys.txt", keys);
        work.write("powershell.txt", ("\uFEFF" + keys.replace("\n", "\r\n")).getBytes(UTF_16LE));
        work.write("a key/" + sops.recipient(), keys);
        for (Map<String, String> variables : List.of(
                Map.of("SOPS_AGE_KEY", keys),
                Map.of("SOPS_AGE_KEY_FILE", "powershell.txt"),
                Map.of("XDG_CONFIG_HOME", work.path("xdg").toString()),
                Map.of("SOPS_AGE_KEY_FILE", "absent", "HOME", work.path("home").toString()),
                Map.of(
                        "SOPS_AGE_KEY_CMD",
                        "sh -c 'cat \"$0/$SOPS_AGE_RECIPIENT\"' a\\ \"key\"",
                        "PATH",
                        "/bin:/usr/bin"))) {
            environment.clear();
            environment.putAll(variables);
            assertThat(decrypted(encrypted)).as("%s", variables.keySet()).isEqualTo(decrypted(PLAIN));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "HOME | nowhere | sops/age/keys.txt does not exist",
                "SOPS_AGE_KEY | OTHER | SOPS_AGE_KEY has another key",
                "SOPS_AGE_KEY | AGE-SECRET-KEY-1HUNTER2 | SOPS_AGE_KEY has a damaged key",
                "SOPS_AGE_KEY | hunter2 | SOPS_AGE_KEY has no line that starts with",
                "SOPS_AGE_KEY | AGE-PLUGIN-X-1HUNTER2 | need the sops program",
                "SOPS_AGE_KEY_FILE | OTHER | holds a key and not the name of a file",
                "SOPS_AGE_KEY_FILE | home | SOPS_AGE_KEY_FILE (home) cannot be read",
                "SOPS_AGE_KEY_CMD | /bin/sh -c \"echo hunter2; exit 3\" | failed with exit code 3",
                "SOPS_AGE_KEY_CMD | hunter2 | names no program",
            })
    void withoutTheRightKeyTheRefusalSaysWhatWasFound(String variable, String value, String finding) {
        String other = new Sops(work.path("other")).keyFile().replaceFirst("(?s).*(AGE-\\S+).*", "$1");
        environment.clear();
        environment.put(variable, value.replace("OTHER", other));
        assertThat(refusal(sops.encrypt("yaml", PLAIN, "")))
                .hasMessageContainingAll("failed to decrypt ", "secrets.yaml", finding, "age " + sops.recipient())
                .hasMessageNotContaining(other);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChangedFileIsRefused(boolean byProgram) {
        String good = sops.encrypt("yaml", PLAIN, byProgram ? forSsh() : "");
        assertThat(decrypted(good)).isEqualTo(decrypted(PLAIN));
        List<UnaryOperator<String>> edits = List.of(
                text -> text.replace("db.internal", "elsewhere"),
                text -> text.replaceFirst(" +pin: .*\n", ""),
                text -> text.replaceFirst("( +- name: .*\n)( +- name: .*\n)", "$2$1"),
                text -> text.replace("password:", "passwort:"),
                text -> text.replaceFirst("password: .*", "password: guessed"),
                text -> text.replaceFirst("(password: .*data:)....", "$1AAAA"),
                text -> text.replaceFirst("(password: .*),tag.*", "$1"),
                text -> text.replaceFirst("(password: .*type:)str", "$1int"),
                text -> text.replaceFirst("- name: (.*type:)str", "- $1comment"),
                text -> text.replace("lastmodified: \"2", "lastmodified: \"1"),
                text -> text.replace("    version:", "    mac_only_encrypted: true\n    version:"),
                text -> "extra_unencrypted: 1\n" + text);
        for (UnaryOperator<String> edit : edits) {
            assertThat(refusal(edit.apply(good)))
                    .hasMessageContainingAll(
                            "secrets.yaml", "was changed after SOPS encrypted it", "Its recipients are");
        }
    }

    @Test
    void anEncryptedValueIsNeverLeftAsItIs() {
        String partly = sops.encrypt("yaml", PLAIN, "--mac-only-encrypted");
        String password = partly.replaceFirst("(?s).*password: (\\S+).*", "$1");
        assertThat(decrypted(partly.replace("db.internal", "elsewhere")).toString())
                .contains("elsewhere", "hunter2");

        assertThat(refusal(partly.replace("db.internal", password))).hasMessageContaining("rule leaves that key out");
        assertThat(refusal(partly.replaceFirst("(?s)sops:.*", ""))).hasMessageContaining("not the top-level sops key");
        assertThat(refusal(sops.encrypt("binary", PLAIN, ""))).hasMessageContaining("--input-type yaml");
        assertThat(refusal(sops.encrypt("yaml", "a: .inf", ""))).hasMessageContaining("infinity");
    }

    @Test
    void errorsAndOriginsHaveTheEncryptedFilesLines() {
        String encrypted = sops.encrypt("yaml", PLAIN, "");
        assertThat(refusal(encrypted.replace("pin:", "pan:"))
                        .location()
                        .orElseThrow()
                        .line())
                .isEqualTo(4);

        String moved = "\n\n" + sops.encrypt("yaml", PLAIN, forSsh());
        assertThat(chart("a: 1")
                        .configure(builder(moved).build())
                        .histories("db.pin")
                        .get(0)
                        .origins()
                        .get(0)
                        .location()
                        .orElseThrow()
                        .toString())
                .contains("secrets.yaml:6");
    }

    @Test
    void laterValuesApplyToTheDecryptedOnes() {
        List<String> reads = new ArrayList<>();
        UnaryOperator<Values.Builder> more = values -> values.set("users[0].admin=true,db.pin=null")
                .map(Map.of("db", Map.of("port", 1)))
                .set("db.tls=true")
                .setFile("note=file", name -> {
                    reads.add(name);
                    return new byte[] {'x'};
                })
                .file(work.write("more.yaml", sops.encrypt("yaml", "db: {user: carol}", "")));

        Map<String, ?> merged =
                more.apply(builder(sops.encrypt("yaml", PLAIN, ""))).build().toMap();

        assertThat(reads).hasSize(1);
        assertThat(merged).isEqualTo(more.apply(builder(PLAIN)).build().toMap());
        assertThat(merged.toString()).contains("{name=ada, admin=true}", "user=carol");
    }

    @Test
    void theDecryptedTextsStayWithTheValues() {
        Values first =
                builder(sops.encrypt("yaml", PLAIN, "")).set("db.password=new").build();
        Values both =
                builder(sops.encrypt("json", "{\"t\": \"é\"}", "")).build().over(first);
        Chart chart = chart("a: 1");

        for (Values values : List.of(
                both,
                Values.empty().over(both),
                both.forChart(chart),
                chart.render(both).computedValues(),
                chart.configure(both).values())) {
            assertThat(RenderAccess.decryptedTexts(values))
                    .containsExactlyInAnyOrder("hunter2", "12345678", "1.2345678e+07", "ada", "bob", "é");
        }
    }

    @Test
    void noWarningOrToStringHasPlainText() {
        work.write("chart/values.yaml", "{db: {password: {a: 1}, pin: 0}, users: 1}");
        List<Warning> warnings = new ArrayList<>();
        Values values =
                builder(sops.encrypt("yaml", PLAIN + "typo: hunter2", "")).build();
        Chart chart = chart("a: {{ .Values.db.pin }} {{ .Values.db.password }}");

        Rendering rendering = chart.render(
                RenderRequest.builder().values(values).onWarning(warnings::add).build());

        assertThat(warnings).hasSizeGreaterThan(1);
        assertThat(warnings + " " + values + values.given() + values.given().sources() + rendering.computedValues())
                .doesNotContain("hunter2", "2345678");
    }

    @Test
    void aPgpKeyIsUsedThroughSops() {
        work.set("GNUPGHOME", work.path("home/.gnupg").toString());
        work.write("home/.gnupg/gpg.conf", "disable-dirmngr\nbatch\n");
        try {
            work.succeed(
                    Programs.named("gpg"), "--passphrase= --quick-gen-key a@example.com future-default default never");
            String fingerprint = work.succeed(Programs.named("gpg"), "--with-colons -k")
                    .out()
                    .replaceFirst("(?s).*?fpr:+(\\w+):.*", "$1");
            String encrypted = sops.encrypt("yaml", PLAIN, "--pgp " + fingerprint);

            assertThat(refusal(encrypted))
                    .hasMessageContainingAll("the sops program, which is not on the PATH", "pgp " + fingerprint);
            environment.put("PATH", Programs.path());
            assertThat(decrypted(encrypted)).isEqualTo(decrypted(PLAIN));
        } finally {
            work.run(Programs.named("gpgconf"), "--kill gpg-agent", "");
        }
    }

    /** The flags to encrypt for a new SSH key, which only the program can use. */
    private String forSsh() {
        work.write("home/.ssh/config", "");
        work.succeed(Programs.named("ssh-keygen"), "-q -t ed25519 -N  -f home/.ssh/id_ed25519");
        String recipient = work.read("home/.ssh/id_ed25519.pub").strip();
        environment.put("PATH", Programs.path());
        return "--config " + work.write("ssh.yaml", "creation_rules: [{age: '" + recipient + "'}]");
    }

    private Chart chart(String template) {
        work.write("chart/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("chart/templates/a.yaml", template);
        return Chart.load(work.path("chart"));
    }

    private Values.Builder builder(String file) {
        return Values.builder(environment, work.path("")).file(work.write("secrets.yaml", file));
    }

    private Map<String, ?> decrypted(String file) {
        return builder(file).build().toMap();
    }

    /** No refusal has plain text or a hash of it, not even in a cause. */
    private ChartException refusal(String file) {
        ChartException refusal = catchThrowableOfType(ChartException.class, () -> decrypted(file));
        assertThat(refusal).as(file).isNotNull();
        StringWriter trace = new StringWriter();
        refusal.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContainIgnoringCase("hunter2").doesNotContainPattern("[0-9A-F]{128}");
        return refusal;
    }
}
