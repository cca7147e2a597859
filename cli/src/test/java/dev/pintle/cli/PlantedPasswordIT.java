package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.PintleException;
import dev.pintle.chart.Values;
import dev.pintle.library.Pintle;
import dev.pintle.release.Release;
import dev.pintle.release.Upgrade;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Sops;
import dev.pintle.testbed.cluster.Cluster;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Plants a password in each way that makes it a secret, and looks for it in all that commands compose and store. */
class PlantedPasswordIT {
    private static final String MARK = "PLANTED";

    /** The password is copied into each kind of place, and the value {@code fault} picks a way to fail with it. */
    private static final String OBJECTS = """
            {{- $word := .Values.word | default .Values.password }}
            {{- if eq .Values.fault "template" }}{{ fail (print "cannot use " $word) }}{{ end }}
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: copies
              labels: {word: {{ eq .Values.fault "invalid" | ternary (print $word "!") "none" | quote }} }
            data:
              plain: {{ $word }}
              encoded: {{ b64enc $word }}
              header: {{ print "me:" $word | b64enc }}
              file: |
                first line
                word {{ $word }}
              {{- if eq .Values.fault "yaml" }}
              near: {{ $word }}
             broken: here
              {{- end }}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              selector: {matchLabels: {app: {{ eq .Values.fault "immutable" | ternary $word "web" }} }}
              template:
                metadata:
                  labels: {app: {{ eq .Values.fault "immutable" | ternary $word "web" }} }
                  annotations: {testbed/log: "using {{ $word }}", testbed/fate: {{ eq .Values.fault "wait" | ternary "crash-loop" "succeed" }} }
                spec: {containers: [{name: web, image: web, env: [{name: SETTING, value: "x-{{ $word }}-y"}]}]}
            {{- if eq .Values.fault "hook" }}
            ---
            apiVersion: v1
            kind: Pod
            metadata:
              name: hook
              annotations: {helm.sh/hook: "pre-upgrade,pre-delete,test", helm.sh/hook-output-log-policy: hook-failed, testbed/fate: fail, testbed/log: "using {{ $word }}"}
            spec: {restartPolicy: Never, containers: [{name: c, image: c}]}
            {{- end }}
            """;

    private static final String SECRETS = """
            {{- if .Values.inSecret }}
            {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: {{ .Values.word }} }}
            ---
            {apiVersion: v1, kind: Secret, metadata: {name: h, annotations: {helm.sh/hook: pre-install}}, stringData: {a: {{ .Values.word }} }}
            {{- end }}
            """;

    enum Way {
        ENCRYPTED,
        NAMED_BY_ITS_KEY,
        IN_A_SECRET
    }

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    private final Cluster cluster = Cluster.shared();
    private final String namespace = cluster.newNamespace();

    @ParameterizedTest
    @EnumSource
    void noCommandShowsOrStoresIt(Way way) {
        plant(way);
        work.pintle("install r c -f old.yaml");
        assertThat(work.pintle("diff upgrade r c -f new.yaml --show-secrets").out())
                .contains(MARK + "old", MARK + "new");
        assertThat(work.pintle("plan r c -f new.yaml --show-secrets").out()).contains(MARK + "old", MARK + "new");

        for (String output : List.of("table", "json", "yaml", "markdown")) {
            assertMasks("plan r c -f new.yaml -o " + output);
        }
        for (String flags : List.of(
                "", " --three-way-merge", " --normalize-manifests", " --output structured", " --dry-run=client")) {
            assertMasks("diff upgrade r c -f new.yaml" + flags);
        }
        assertThat(work.pintle("diff upgrade r c -f new.yaml").out()).contains("-   plain: ***", "+   plain: ***");
        for (String fault : List.of("yaml", "invalid", "immutable")) {
            assertMasks("plan r c -f new.yaml --set fault=" + fault);
            assertMasks("upgrade r c -f new.yaml --dry-run=server --set fault=" + fault);
            assertMasks("upgrade r c -f new.yaml --skip-preflight --set fault=" + fault);
        }
        assertMasks("template c -f new.yaml --set fault=yaml");
        assertMasks("upgrade r c -f new.yaml --wait --timeout 5s --set fault=wait");
        assertMasks("diff revision r 1");
        assertThat(work.helm("history r").out()).doesNotContain(MARK);
        assertMasks("diff rollback r 1");
        assertMasks("diff drift r");
        assertMasks("upgrade r c -f new.yaml --set fault=hook");
        assertMasks("test r");
        assertMasks("history r");
        assertMasks("uninstall r");
    }

    /** A Secret's content is known only once the chart has rendered. */
    @ParameterizedTest
    @EnumSource(names = {"ENCRYPTED", "NAMED_BY_ITS_KEY"})
    void norDoesAChartThatFailsBeforeItHasRendered(Way way) {
        plant(way);
        assertMasks("template c -f new.yaml --set fault=template");
        assertMasks("lint c -f new.yaml --set fault=template");
        assertMasks("lint c -f new.yaml --set fault=yaml");
        work.write(
                "c/values.schema.json",
                "{\"properties\": {\"word\": {\"pattern\": \"^x\"}, \"password\": {\"pattern\": \"^x\"}}}");
        assertMasks("template c -f new.yaml");
        assertMasks("lint c -f new.yaml");
    }

    @ParameterizedTest
    @EnumSource
    void norDoesAnExceptionOrAnEventOfTheLibrary(Way way) {
        plant(way);
        List<Object> seen = new CopyOnWriteArrayList<>();
        try (Pintle pintle = Pintle.builder()
                .environment(work.environment())
                .onEvent(seen::add)
                .build()) {
            Chart chart = pintle.charts().load(work.path("c").toString());
            for (String fault : List.of("none", "yaml", "invalid", "hook")) {
                Values values = pintle.charts()
                        .values()
                        .file(work.path("new.yaml"))
                        .set("fault=" + fault)
                        .build();
                Upgrade request = Upgrade.of("r", chart)
                        .values(values)
                        .installIfAbsent(true)
                        .preflight(false);
                seen.addAll(List.of(values, request));
                try {
                    seen.addAll(List.of(
                            chart.render(values),
                            chart.render(values).manifests(),
                            pintle.releases().plan(request)));
                    Release release = pintle.releases().upgrade(request);
                    seen.addAll(List.of(release, release.hooks(), release.values()));
                } catch (PintleException e) {
                    StringWriter trace = new StringWriter();
                    e.printStackTrace(new PrintWriter(trace));
                    seen.add(trace);
                }
            }
        }

        assertThat(seen.toString()).contains("***").doesNotContain(MARK);
    }

    @Test
    void hideSecretCoversHooksAndAReplacedFileKeepsItsMode() throws IOException {
        plant(Way.IN_A_SECRET);
        work.write("c/templates/objects.yaml", "");
        assertThat(work.pintle("install r c -f new.yaml --dry-run=client --hide-secret")
                        .out())
                .contains("HIDDEN")
                .doesNotContain(MARK);

        work.pintle("template c -f old.yaml --output-dir out");
        Path file = Files.setPosixFilePermissions(
                work.path("out/c/templates/secrets.yaml"), PosixFilePermissions.fromString("r--------"));
        work.pintle("template c -f new.yaml --output-dir out");

        assertThat(file).content().contains(MARK + "new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("r--------");
    }

    private void plant(Way way) {
        work.set("KUBECONFIG", cluster.kubeconfig(namespace).toString());
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
        work.write("c/values.yaml", "fault: none");
        work.write("c/templates/objects.yaml", OBJECTS);
        work.write("c/templates/secrets.yaml", SECRETS);
        Function<String, String> file =
                switch (way) {
                    case ENCRYPTED -> {
                        Sops sops = new Sops(work.path("home"));
                        yield word -> sops.encrypt("yaml", "word: " + word, "");
                    }
                    case NAMED_BY_ITS_KEY -> word -> "password: " + word;
                    case IN_A_SECRET -> word -> "{inSecret: true, word: " + word + "}";
                };
        List.of("old", "new").forEach(age -> work.write(age + ".yaml", file.apply(MARK + age)));
    }

    /** The command has to meet the password, which a mask shows, or it would prove nothing. */
    private void assertMasks(String command) {
        Program.Result result = work.run(InProcess.PINTLE, command, "");

        assertThat(result.out() + result.err())
                .as(command)
                .contains("***")
                .doesNotContain(MARK)
                .doesNotContain(
                        Base64.getEncoder().encodeToString(MARK.substring(0, 6).getBytes(UTF_8)));
    }
}
