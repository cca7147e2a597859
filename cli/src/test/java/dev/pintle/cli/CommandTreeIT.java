package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.testbed.Program;
import dev.pintle.testbed.Programs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Our commands, aliases and flags beside real Helm's. */
class CommandTreeIT {
    private static final List<String> ADDED_COMMANDS = List.of(
            "attest",
            "daemon start",
            "daemon status",
            "daemon stop",
            "dependency tree",
            "diff drift",
            "diff local",
            "diff revision",
            "diff rollback",
            "diff upgrade",
            "diff values",
            "plan",
            "recover",
            "sign",
            "unittest",
            "validate",
            "values");

    /** Each line names commands, and the flags that only Pintle's have. */
    private static final String ADDED_FLAGS = """
            dependency build, dependency update: --recursive
            dependency build, dependency update, install, package, pull, show all, show chart, show crds, show readme, show values, template, upgrade: --skip-digest-check
            dependency build, dependency update, install, pull, push, show all, show chart, show crds, show readme, show values, template, upgrade, verify: --cosign-key --trusted-root
            dependency build, dependency update, install, pull, show all, show chart, show crds, show readme, show values, template, upgrade, verify: --certificate-identity --certificate-identity-regexp --certificate-oidc-issuer --certificate-oidc-issuer-regexp
            history: --show-rollback-revision
            install, lint, template, upgrade: --tags --strict-values
            lint: --output
            push: --keyless --identity-token --fulcio-url --rekor-url --replace-signed
            rollback: --description --take-ownership --last-good
            install, rollback, upgrade: --skip-preflight --recreate-immutable
            upgrade: --skip-unchanged
            install, upgrade: --upgrade-crds
            rollback, upgrade: --delete-data
            verify: --version --type
            search repo, verify: --username --password
            search repo, verify: --ca-file --cert-file --key-file --insecure-skip-tls-verify
            search repo, verify: --plain-http
            """;

    /** Helm's help leaves these out, so Helm is asked about each. */
    private static final String HIDDEN_FLAGS = """
            create: --chart-api-version=TEXT
            install, template, upgrade: --atomic
            install, rollback, template, upgrade: --force
            template: --validate --hide-notes --render-subchart-notes
            """;

    private static final List<String> HIDDEN_GLOBALS = List.of(
            "--v=N/-v",
            "--vmodule=TEXT",
            "--add-dir-header",
            "--alsologtostderr",
            "--alsologtostderrthreshold=TEXT",
            "--legacy-stderr-threshold-behavior",
            "--log-backtrace-at=TEXT",
            "--log-dir=TEXT",
            "--log-file=TEXT",
            "--log-file-max-size=N",
            "--logtostderr",
            "--one-output",
            "--skip-headers",
            "--skip-log-headers",
            "--stderrthreshold=TEXT");

    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @Test
    void weHaveAllThatHelmHasAndOnlyTheListedAdditions() {
        Program helm = Programs.helm();
        work.write("kubeconfig", "");
        List<String> helms = new ArrayList<>(ADDED_COMMANDS);
        Stream.concat(HelmsTree.read(work, helm, "").all().skip(1), Stream.of(HelmsTree.read(work, helm, "docs")))
                .forEach(command -> helms.addAll(facts(command)));
        List<String> ours =
                Stream.of(CommandName.values()).flatMap(CommandTreeIT::facts).toList();

        assertThat(helms.stream().filter(fact -> !ours.contains(fact)).sorted())
                .as("what only Helm has")
                .isEmpty();
        assertThat(ours.stream().filter(fact -> !helms.contains(fact)).map(fact -> fact.replaceFirst("[=\\[/].*", "")))
                .as("what only Pintle has")
                .containsExactlyInAnyOrderElementsOf(pairs(ADDED_FLAGS).toList());
    }

    @Test
    void helmHasTheFlagsThatItsHelpLeavesOut() {
        Program helm = Programs.helm();
        work.write("kubeconfig", "");
        pairs(HIDDEN_FLAGS).forEach(call -> {
            String help = call.replace("TEXT", "v2") + " --help";
            assertThat(work.pintle(help).err().contains("deprecated"))
                    .as(call)
                    .isEqualTo(work.succeed(helm, help).err().contains("deprecated"));
        });
        for (String flag : HIDDEN_GLOBALS) {
            String call = "version --help " + flag.replaceFirst("=.*", "");
            assertThat(work.run(helm, call, "").err())
                    .as(flag)
                    .matches(flag.contains("=") ? "(?s).*needs an argument.*" : "");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "get",
                "get nothing",
                "get -o json",
                "inspect",
                "dep nothing",
                "completion",
                "completion nothing",
                "completion bash more",
                "instal",
                "help",
                "help nothing",
                "help get nothing",
                "help install --wait",
                "--version",
                "version ---short",
                "version --=x",
                "version -v 3",
                "-v3 --logtostderr version",
                "version -v x",
                "version --short=maybe",
                "version -- --short",
                "__complete",
                "docs more",
                "docs --type pdf"
            })
    void exitsAndPrintsOrNotAsHelmDoes(String command) {
        work.write("kubeconfig", "");
        Program.Result helm = work.run(Programs.helm(), command, "");
        Program.Result pintle = work.run(InProcess.PINTLE, command, "");

        assertThat(pintle.exit()).isEqualTo(helm.exit());
        assertThat(pintle.out().isEmpty()).isEqualTo(helm.out().isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"0x1f", "010", "0o17", "0b11", "1_000", "+7", "-0x2", "08", "1__0", "0x"})
    void readsNumbersAsHelmDoes(String number) {
        work.write("kubeconfig", "");
        String command = "env HELM_BURST_LIMIT --burst-limit " + number;

        assertThat(work.run(InProcess.PINTLE, command, "").out())
                .isEqualTo(work.run(Programs.helm(), command, "").out());
    }

    private static List<String> facts(HelmsTree command) {
        List<String> facts = new ArrayList<>();
        if (!command.members().isEmpty()) {
            command.aliases()
                    .forEach(alias -> assertThat(CommandName.unaliased(alias)).isEqualTo(command.word()));
            return facts;
        }
        String word = command.word();
        facts.add(word);
        command.aliases().forEach(alias -> facts.add(word + " or " + word.replaceFirst("\\w+$", alias)));
        Stream.concat(command.flags().stream(), HIDDEN_GLOBALS.stream()).forEach(flag -> facts.add(word + " " + flag));
        pairs(HIDDEN_FLAGS).filter(pair -> pair.startsWith(word + " -")).forEach(facts::add);
        return facts;
    }

    private static Stream<String> facts(CommandName entry) {
        Stream<String> details = Stream.concat(
                entry.aliases().stream().map(alias -> "or " + alias),
                new CommandTable()
                        .create(entry).usage().withGlobalFlags().stream()
                                .flatMap(group -> group.flags().stream())
                                .map(CommandTreeIT::describe));
        return Stream.concat(
                Stream.of(entry.word()),
                details.filter(detail -> !ADDED_COMMANDS.contains(entry.word()))
                        .distinct()
                        .map(detail -> entry.word() + " " + detail));
    }

    private static String describe(Flag flag) {
        String value = flag.type() == Flag.Type.SWITCH
                ? ""
                : flag.implied() == null ? "=" + flag.type().placeholder : "[=TEXT]";
        return "--" + flag.name() + value + (flag.letter().isEmpty() ? "" : "/-" + flag.letter());
    }

    private static Stream<String> pairs(String table) {
        return table.lines()
                .map(line -> line.split(": ", -1))
                .flatMap(line -> Stream.of(line[0].split(", ", -1))
                        .flatMap(command -> Stream.of(line[1].split(" ", -1)).map(flag -> command + " " + flag)));
    }
}
