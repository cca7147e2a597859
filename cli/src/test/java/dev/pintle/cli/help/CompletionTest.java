package dev.pintle.cli.help;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The answers to {@code __complete}. */
class CompletionTest extends WithThingsToComplete {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            g                                | get greet :4
            -n x dep u                       | update :4
            help repo a                      | add :4
            greet _                          | :0
            greet --kube-context t           | two :4
            list --all                       | --all-namespaces :4
            upgrade --ato                    | :4
            list -o _                        | table json yaml :4
            list --output=j                  | json :4
            list --short=_                   | true false :4
            list --max _                     | :4
            install -f _                     | :0
            list --kube-context _            | arn:one two :4
            env HELM_Q                       | HELM_QPS :4
            repo rm _                        | team :4
            repo rm team _                   | :4
            plugin rm _                      | greet :4
            install _                        | :4
            install shop te                  | team/ tested/ :2
            install -g team/shopf            | team/shopfront :4
            install shop ./                  | :0
            pull team/shop --version _       | 1.1.0 1.0.0 :4
            status _                         | :4
            list --nonsense _                | :4
            """)
    void offers(String line, String answer) {
        assertThat(complete(line.replaceFirst("_$", ""))).isEqualTo(answer);
    }

    @Test
    void runsNoCompleterOfAWasmPlugin() {
        work.write(
                "data/plugins/boxed/plugin.yaml",
                "{apiVersion: v1, name: boxed, version: 1.0.0, type: cli/v1, runtime: extism/v1}");
        writeCompleter("boxed");
        writeCompleter("greet");
        assertThat(complete("greet x")).isEqualTo("x@default more :4");
        assertThat(complete("boxed x")).isEqualTo(":0");
    }

    @Test
    void meaningsHoldNoControlCharactersAndNoLogin() {
        assertThat(work.pintle("__complete pull team/").text())
                .startsWith("team/shop\tSells")
                .doesNotContain("\033")
                .hasLineCount(3);
        assertThat(work.pintle("__complete repo rm ").text()).isEqualTo("team\thttps://charts.invalid\n:4\n");
    }

    @Test
    void givesUpOnAServerThatNeverAnswers() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(complete("--kube-apiserver http://127.0.0.1:" + silent.getLocalPort() + " status "))
                    .isEqualTo(":4");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash", "fish", "powershell", "zsh"})
    void aScriptCanGoWithoutDescriptions(String shell) {
        assertThat(work.pintle("completion " + shell).text()).contains(" __complete ");
        assertThat(work.pintle("completion " + shell + " --no-descriptions").text())
                .contains(" __completeNoDesc ");
    }
}
