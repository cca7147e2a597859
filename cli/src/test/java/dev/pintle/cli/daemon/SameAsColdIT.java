package dev.pintle.cli.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.CommandCases;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import dev.pintle.testbed.cluster.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A command gives the same with the daemon as without it. */
@Execution(ExecutionMode.SAME_THREAD)
class SameAsColdIT {
    private static Installation user;

    @BeforeAll
    static void startDaemon() {
        user = new Installation();
        user.chart(
                "shop", "at: {{ toDate \"2006-01-02\" \"2026-06-01\" | date \"MST -0700\" }}\nv: {{ toJson .Values }}");
        user.chart("new\nline 世", "a: 1");
        user.chart("broken", "a: {{ .Values.no.such }}");
        user.files.write("broken/values.yaml", "a: 1\na: 2\n");
        user.files.write(
                "parent/Chart.yaml",
                "{apiVersion: v2, name: a, version: 1.0.0, dependencies: [{name: shop, version: 1.0.0, repository: 'file://../shop'}]}");
        user.files.write("bad.yaml", "a: [");
        user.files.write(
                "shop/tests/a_test.yaml",
                "{templates: [a.yaml], tests: [{it: is, asserts: [matchSnapshot: {path: v}]}]}");
        user.files.write(
                "data/plugins/tty/plugin.yaml",
                "{apiVersion: v1, name: tty, type: postrenderer/v1, version: 1.0.0, runtime: subprocess,"
                        + " runtimeConfig: {platformCommand: [{command: sh, args: [-c, 'cat; echo \"#\"; umask >&2']}]}}");
        user.files.write("exec-kubeconfig", """
                current-context: a
                contexts: [{name: a, context: {cluster: a, user: a}}]
                clusters: [{name: a, cluster: {server: "https://127.0.0.1:1"}}]
                users: [{name: a, user: {exec: {apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never,
                  command: sh, args: [-c, "echo asked >&2; exit 3"]}}}]
                """);
        assertThat(user.shell("umask 022; \"$PINTLE\" daemon start").exit()).isZero();
    }

    @AfterAll
    static void stopDaemon() throws IOException {
        user.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "p template shop --set 'a=é 世,b= ' --set-literal $'c=\\n\"%s\\\\' --set d=",
                "HELM_NAMESPACE=$'two\\nlines=' p env",
                "cd shop && p template . && cd templates && p lint ..",
                "cd $'new\\nline 世' && p template .",
                "p template broken 2>&1",
                "p lint broken shop nothing 2>&1",
                "p template shop -f bad.yaml; p template shop -f none.yaml; p template shop -f shop; p show all ./bad.yaml",
                "KUBECONFIG=bad.yaml p list",
                "p values broken --set a=3 --explain a; p validate broken",
                "TZ=Asia/Kolkata p template shop",
                "unset TZ; p template shop",
                "p template shop --output-dir out; stat -c '%n %a' out/shop/{,templates/a.yaml}; rm -r out",
                "p template shop --output-dir bad.yaml",
                "p unittest shop | grep -v -e '^Time' -e 'ms'; cat shop/tests/__snapshot__/*; rm -r shop/tests/__snapshot__",
                "printf 'left\\n' | { p version; cat; }",
                "p version >/dev/full",
                "trap '' USR1; p version",
                "p template shop --set-file a=/dev/null"
            })
    void isServed(String script) throws IOException {
        DaemonFolder.Counts before = user.counts();
        check(script);
        assertThat(user.counts().served()).isGreaterThanOrEqualTo(before.served() + (script.contains("full") ? 0 : 1));
        assertThat(user.counts().declined()).isEqualTo(before.declined());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo 'a: 1' | p template broken -f - 2>&1",
                "echo 'a: 1' | p template shop -f /dev/stdin",
                "ln -s /dev/stdin link; echo 'a: 1' | p template shop -f link; rm link",
                "p template shop -f <(echo 'a: 1')",
                "ln -s /dev/fd fd; echo 'a: 1' | p template shop -f fd/0; rm fd",
                "echo 'a: 1' >seven; p template shop -f /dev/fd/7 7<seven",
                "mkfifo pipe; echo 'a: 1' >pipe & p template shop -f pipe; rm pipe",
                "umask 077; p template shop --output-dir out; stat -c '%n %a' out/shop/{,templates/a.yaml}; rm -r out",
                "umask 077; KUBECONFIG=bad.yaml p list",
                "ulimit -f 1; p template shop --set a=$(printf %02000d 1) --output-dir out; rm -r out",
                "p template parent --dependency-update --post-renderer tty; rm -r parent/{charts,Chart.lock}",
                "TZ=ABC-3 p template shop",
                "p template shop --post-renderer tty",
                "KUBECONFIG=exec-kubeconfig p list",
                "p create made; rm -r made",
                "setpriv --no-new-privs \"$PINTLE\" version"
            })
    void runsCold(String script) throws IOException {
        DaemonFolder.Counts before = user.counts();
        check(script);
        assertThat(user.counts()).isEqualTo(new DaemonFolder.Counts(before.served(), before.declined() + 1));
    }

    /** The cold run comes second, which gives the daemon time to count the call. */
    private static void check(String script) {
        String whole = "umask 022; p() { \"$PINTLE\" \"$@\"; echo \"exit $?\" >&2; }; " + script;
        Program.Result warm = user.shell(whole);
        assertThat(warm).isEqualTo(user.shell("PINTLE_DAEMON=off; " + whole));
        assertThat(warm.out() + warm.err()).doesNotContain("unknown flag", "a fault in Pintle");
    }

    @Test
    void failsWithStandardOutputClosed() {
        check("p version >&-");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash --posix", "busybox ash", "ksh93", "mksh", "yash", "zsh --emulate sh"})
    void runsInOtherShells(String shell) {
        Assumptions.assumeTrue(user.shell(shell + " -c true").exit() == 0, shell + " is not installed");
        check(shell + " \"$PINTLE\" template shop --set a=é | head -c 1000");
    }

    @Test
    void seesAnEditInTheSameInstant() {
        user.chart("edited", "a: 1");
        Program.Result result = user.shell("""
                file=edited/templates/a.yaml
                for n in 2 3; do printf "a: $n" >$file; touch -d 2026-01-01 $file; "$PINTLE" template edited | grep a:; done
                """);
        assertThat(result.text()).isEqualTo("a: 2\na: 3\n");
    }

    @Test
    void readsReleasesFromACluster() throws IOException {
        Cluster cluster = Cluster.shared();
        String kubeconfig = cluster.kubeconfig(cluster.newNamespace()).toString();
        String shop = Path.of("../examples/shop").toAbsolutePath().toString();
        Program.Call install = user.call("install", "shop", shop).with("KUBECONFIG", kubeconfig);
        assertThat(Programs.helm().run(install).exit()).isZero();
        long before = user.counts().served();
        check("export KUBECONFIG='" + kubeconfig + "'; p list; p get all shop; p diff upgrade shop '" + shop
                + "' --set replicas=7 --detailed-exitcode; p list --kube-token wrong");
        assertThat(user.counts().served()).isEqualTo(before + 4);
    }

    @TestFactory
    Stream<DynamicTest> recordedCommands() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/commands"))) {
            return files.sorted().toList().stream()
                    .flatMap(file -> CommandCases.tests(file, SameAsColdIT::runAsRecorded));
        }
    }

    /** The variable that leads to the daemon also moves Helm's default cache. */
    private static Program.Result runAsRecorded(Program.Call call) {
        Program.Result result = user.run(user.warm(call));
        String out = result.out().replace(user.files.path() + "/user cache", call.folder() + "/home/.cache");
        return new Program.Result(result.exit(), out, result.err());
    }
}
