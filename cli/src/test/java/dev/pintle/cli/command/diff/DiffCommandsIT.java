package dev.pintle.cli.command.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.CliWorkspace;
import dev.pintle.cli.InProcess;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The flags, output formats and exit codes of the {@code diff} commands, on a real cluster. */
class DiffCommandsIT {
    private static final String TEMPLATES = """
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: {{ .Values.name }}
            data:
              colour: {{ .Values.colour }}
              size: large
            ---
            apiVersion: v1
            kind: List
            items:
              - {apiVersion: v1, kind: Secret, metadata: {name: login}, data: {blank: null}, stringData: {password: {{ .Values.password }} } }
            ---
            apiVersion: v1
            kind: Secret
            metadata: {name: early, annotations: {helm.sh/hook: pre-upgrade}}
            data: {password: {{ b64enc .Values.password }} }
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata: {name: check, annotations: {helm.sh/hook: test}}
            data: {colour: {{ .Values.colour }} }
            """;

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    private String namespace = "";

    @BeforeEach
    void writeChart() {
        Cluster cluster = Cluster.shared();
        namespace = cluster.newNamespace();
        work.set("KUBECONFIG", cluster.kubeconfig(namespace).toString());
        work.write("c/Chart.yaml", "apiVersion: v2\nname: c\nversion: 1.0.0\n");
        work.write("c/values.yaml", "name: settings\ncolour: red\npassword: opensesame\n");
        work.write("c/templates/all.yaml", TEMPLATES);
    }

    @Test
    void anUpgradeIsShownAndNotMade() {
        work.pintle("install r c");
        assertThat(diff("upgrade r c --detailed-exitcode")).isEmpty();
        assertThat(changes("upgrade r c --set colour=blue -C 1")).isEqualTo("""
                NS, settings, ConfigMap (v1) has changed:
                ...
                  data:
                -   colour: red
                +   colour: blue
                    size: large
                """);
        assertThat(diff("upgrade r c --set name=other,colour=blue --include-tests --output simple"))
                .isEqualTo("""
                        NS, check, ConfigMap (v1) to be changed.
                        NS, settings, ConfigMap (v1) to be removed.
                        NS, other, ConfigMap (v1) to be added.
                        Plan: 1 to add, 1 to change, 1 to destroy.
                        """);
        assertThat(diff("upgrade r c --set colour=blue --suppress-output-line-regex colou?r"))
                .isEqualTo("NS, settings, ConfigMap (v1) has changed, but diff is empty after suppression.\n");
    }

    @Test
    void theStructuredOutputHasTheFields() {
        work.pintle("install r c");
        String upgrade = "upgrade r c -o structured --set colour=blue";
        assertThat(changes(upgrade)).isEqualTo("""
                [{
                  "apiVersion": "v1",
                  "kind": "ConfigMap",
                  "namespace": "NS",
                  "name": "settings",
                  "changeType": "MODIFY",
                  "resourceStatus": {"oldExists":true,"newExists":true},
                  "changes": [{"path":"data","field":"colour","change":"replace","oldValue":"red","newValue":"blue"}]
                }]
                """);
        for (String hiding : List.of(" --suppress ConfigMap", " --suppress-output-line-regex ^..colour:.red")) {
            assertThat(diff(upgrade + hiding))
                    .contains("\"changesSuppressed\": true")
                    .doesNotContain("red", "blue");
        }
        assertThat(diff(upgrade + ",name=other"))
                .contains("{\"oldExists\":true,\"newExists\":false}", "{\"oldExists\":false,\"newExists\":true}")
                .doesNotContain("changes");
        assertThat(diff("upgrade r c -o structured")).isEqualTo("[]\n");
        work.set("HELM_DIFF_OUTPUT_CONTEXT", "0");
        assertThat(diff("upgrade r c --set colour=blue")).endsWith("...\n-   colour: red\n+   colour: blue\n...\n");
    }

    @Test
    void driftInAllNamespacesGoesOnPastAFailure() {
        // The shared cluster has the releases of other tests.
        try (Cluster own = Cluster.start()) {
            work.set("KUBECONFIG", own.kubeconfig().toString());
            Program kubectl = Programs.named("kubectl");
            for (String name : List.of("one", "two", "three")) {
                work.pintle("install r c --create-namespace -n " + name);
            }
            work.pintle("uninstall r --keep-history -n three");
            assertThat(work.pintle("diff drift -A --detailed-exitcode").out()).isEmpty();

            work.succeed(kubectl, "label configmap/settings team=blue -n two");
            assertThat(work.run(InProcess.PINTLE, "diff drift -A --detailed-exitcode", "")
                            .exit())
                    .isEqualTo(2);
            assertThat(work.pintle("diff drift -A -o json").out())
                    .contains("\"release\": \"r\",\n  \"releaseNamespace\": \"two\"");

            work.succeed(kubectl, "patch configmap/settings -n one -p {\"data\":{\"size\":\"small\"}}");
            work.succeed(
                    kubectl, "patch secret/sh.helm.release.v1.r.v1 -n one -p {\"stringData\":{\"release\":\"x\"}}");
            Program.Result result = work.run(InProcess.PINTLE, "diff drift -A --detailed-exitcode -o simple", "");
            assertThat(result.out()).isEqualTo("""
                    Release two/r:
                    two, settings, ConfigMap (v1) to be changed.
                    Plan: 0 to add, 1 to change, 0 to destroy.
                    """);
            assertThat(result.err())
                    .contains("could not check 1 of 2 releases:\n  one/r: cannot read the release record");
            assertThat(result.exit()).isEqualTo(1);
        }
    }

    @Test
    void aKeptObjectIsAChangeButIsNotDestroyed() {
        work.pintle("install r c");
        work.write("c/templates/claim.yaml", """
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: data}
                spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                """);
        work.pintle("upgrade r c");
        work.write("c/templates/claim.yaml", "");

        String kept =
                "NS, data, PersistentVolumeClaim (v1) leaves the release, but is kept: it holds data, which only --delete-data deletes.\n";
        for (String command : List.of("upgrade r c", "rollback r 1")) {
            assertThat(changes(command)).isEqualTo(kept);
            assertThat(diff(command + " -o simple")).isEqualTo(kept + "Plan: 0 to add, 0 to change, 0 to destroy.\n");
            assertThat(diff(command + " -o json")).contains("\"change\": \"KEEP\"");
            assertThat(diff(command + " -o simple --delete-data")).endsWith("1 to destroy.\n");
        }
    }

    @Test
    void aThreeWayMergeShowsWhatWouldBeOverwritten() {
        work.pintle("install r c");
        work.succeed(Programs.named("kubectl"), "patch configmap/settings -p {\"data\":{\"size\":\"small\"}}");
        assertThat(diff("upgrade r c")).isEmpty();
        assertThat(changes("upgrade r c --three-way-merge")).contains("-   size: small\n+   size: large\n");

        work.set("HELM_DIFF_THREE_WAY_MERGE", "true");
        assertThat(work.pintle("diff upgrade r c").err())
                .contains("the server would reject ConfigMap/settings: data.size is managed by kubectl-patch");
        assertThat(work.pintle("diff upgrade r c --force-conflicts").err()).isEmpty();
        assertThat(work.pintle("diff upgrade r c --server-side=false").err()).isEmpty();
        assertThat(diff("upgrade r c --disable-validation")).contains("size: small");

        work.write("c/templates/new.yaml", "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}");
        assertThat(work.refusal("diff upgrade r c")).contains("no matches for kind");
        Program.Result blind = work.pintle("diff upgrade r c --disable-validation");
        assertThat(blind.out()).contains("Widget").doesNotContain("size: small");
        assertThat(blind.err()).contains("the manifests are compared in place of the live objects");
    }

    @Test
    void theFlagsForRenderingAndComparingTakeEffect() {
        work.pintle("install r c --set colour=green");
        assertThat(diff("upgrade r c --set a=b --reuse-values")).isEmpty();
        assertThat(diff("upgrade r c --reset-values")).contains("+   colour: red");

        work.write("c/templates/all.yaml", TEMPLATES.replace("\n  size", "\r\n  size"));
        assertThat(diff("upgrade r c")).contains("+   colour: green\r\n");
        assertThat(diff("upgrade r c --strip-trailing-cr")).isEmpty();
        assertThat(diff("upgrade r c --normalize-manifests")).isEmpty();

        work.write("c/templates/new.yaml", """
                apiVersion: example.com/v1
                kind: Widget
                metadata: {name: w}
                told: {{ .Capabilities.KubeVersion }} {{ .Capabilities.APIVersions.Has "x/v1" }}
                """);
        assertThat(diff("upgrade r c --disable-validation --kube-version 1.20.1 -a x/v1"))
                .contains("NS, w, Widget (example.com) has been added:", "+ told: v1.20.1 true");
    }

    @Test
    void aReleaseThatIsNotThereIsAllNew() {
        assertThat(changes("upgrade r c --allow-unreleased"))
                .contains("Release was not present", "NS, settings, ConfigMap (v1) has been added:\n+ # Source: c/");
        assertThat(diff("upgrade r c --install --output json")).startsWith("[{").endsWith("\"ADD\"\n}]\n");
        assertThat(work.pintle("list -q").out()).isEmpty();
        work.set("KUBECONFIG", work.write("empty", "").toString());
        assertThat(diff("upgrade r c --dry-run --output simple")).contains("Plan: 3 to add");
    }

    @Test
    void secretsAreMaskedUnlessAskedFor() {
        work.pintle("install r c");
        String upgrade = "upgrade r c --set password=swordfish";
        for (String format : List.of("diff", "simple", "json", "structured", "template")) {
            assertThat(diff(upgrade + " --output " + format) + diff(upgrade + " --three-way-merge --output " + format))
                    .contains("login", "early")
                    .doesNotContain("opensesame", "swordfish", "b3BlbnNlc2FtZQ", "c3dvcmRmaXNo");
        }
        assertThat(diff(upgrade))
                .contains("-   password: '-------- # (10 bytes)'\n+   password: '++++++++ # (9 bytes)'");
        assertThat(diff(upgrade + " --show-secrets")).contains("swordfish", "c3dvcmRmaXNo");
        assertThat(diff(upgrade + " --show-secrets -q --no-hooks")).isEqualTo("""
                NS, login, Secret (v1) has changed:
                + Changes suppressed on sensitive content of type Secret
                """);
    }

    @Test
    void revisionsAreComparedInEitherDirection() {
        work.pintle("install r c");
        work.pintle("upgrade r c --set colour=blue");
        assertThat(changes("revision r 1")).contains("-   colour: red\n+   colour: blue\n");
        assertThat(changes("rollback r 1"))
                .contains("-   colour: blue\n+   colour: red\n")
                .isEqualTo(diff("rollback r"))
                .isEqualTo(diff("revision r 2 1"));
        assertThat(diff("revision r 1 --output json")).isEqualTo("""
                [{
                  "api": "v1",
                  "kind": "ConfigMap",
                  "namespace": "NS",
                  "name": "settings",
                  "change": "MODIFY"
                }]
                """);
        assertThat(diff("revision r 2 2 --output json")).isEqualTo("[]\n");
        for (String coloured : List.of("revision r --color 1", "--color revision r 1", "revision r 1 --color always")) {
            assertThat(diff(coloured)).contains("\033[32m+   colour: blue\033[0m");
        }
        work.set("HELM_DIFF_COLOR", "true");
        assertThat(diff("revision r 1")).contains("\033[31m");
        assertThat(diff("--no-color revision r 1")).contains("blue").doesNotContain("\033");
    }

    @Test
    void driftIsShownAsAChange() {
        work.pintle("install r c");
        assertThat(diff("drift r --detailed-exitcode")).isEmpty();

        work.succeed(Programs.named("kubectl"), "delete configmap/settings");
        assertThat(changes("drift r")).startsWith("NS, settings, ConfigMap (v1) has been removed:");
    }

    @ParameterizedTest
    @CsvSource({
        "upgrade r c, use --allow-unreleased",
        "upgrade r c --install --find-renames 0.5, is not supported",
        "drift r -A, accepts no arguments",
        "upgrade r c --output dyff, it must be one of",
        "drift r --suppress-output-line-regex (, missing closing )",
        "drift r, release: not found",
        "rollback r 1, release: not found",
        "revision r 4, at revision 4",
        "revision r one, could not convert revision",
        "revision r, requires at least 2 arguments",
    })
    void badInputIsExplained(String command, String message) {
        assertThat(work.refusal("diff " + command)).contains(message);
    }

    private String diff(String command) {
        return work.pintle("diff " + command).out().replace(namespace, "NS");
    }

    private String changes(String command) {
        Program.Result result = work.run(InProcess.PINTLE, "diff " + command + " --detailed-exitcode", "");
        assertThat(result.exit()).as(result.err()).isEqualTo(2);
        return result.out().replace(namespace, "NS");
    }
}
