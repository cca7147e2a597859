package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagParser;
import dev.pintle.cli.help.CommandRoute;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** The help, and the reference that is made from it. */
class HelpTest {
    @AutoClose
    private final CliWorkspace work = new CliWorkspace();

    @ParameterizedTest
    @org.junit.jupiter.params.provider.EnumSource(CommandName.class)
    void theExampleParsesAndIsInTheHelp(CommandName entry) {
        String example = new CommandTable().create(entry).usage().example();
        List<String> words = Pattern.compile("'[^']*'|\\S+")
                .matcher(example.substring(example.indexOf("pintle ")))
                .results()
                .map(word -> word.group().replace("'", ""))
                .skip(1)
                .takeWhile(word -> !word.matches("[<>|]"))
                .toList();
        CommandRoute route = CommandRoute.of(words);
        List<String> wanted =
                List.of(new CommandTable().create(entry).usage().operands().split(" ", -1));

        assertThat(route.command()).contains(entry);
        assertThat(FlagParser.parse(
                                route.rest(),
                                new CommandTable().create(entry).usage().withGlobalFlags())
                        .operands())
                .hasSizeGreaterThanOrEqualTo((int)
                        wanted.stream().filter(word -> word.matches("[^\\[].*")).count());
        assertThat(work.pintle("help " + entry.word()).text())
                .contains(example)
                .isEqualTo(work.pintle(entry.word() + " -h").text());
    }

    @Test
    void theReferenceIsUpToDate() {
        work.pintle("docs");

        assertThat(Path.of("../docs/commands.md"))
                .as("the reference, which `./pintle docs --dir docs` writes afresh")
                .hasSameTextualContentAs(work.path("commands.md"), UTF_8);
    }

    @Test
    void docsWritesTheOtherForms() {
        work.pintle("docs --type man --dir out");
        work.pintle("docs --type bash --dir out");
        work.pintle("docs --generate-headers --dir out");

        assertThat(work.path("out/pintle.1")).content(UTF_8).contains(".SH REPO ADD\n", "\\-\\-force\\-update");
        assertThat(work.path("out/completions.bash"))
                .hasContent(work.pintle("completion bash").text());
        assertThat(work.path("out/commands.md")).content(UTF_8).startsWith("---\ntitle:");
    }

    @Test
    void aTypoGetsSuggestions() {
        assertThat(work.refusal("isntall"))
                .contains("unknown command \"isntall\" for \"pintle\"\n\nDid you mean this?\n\tinstall\n\n");
        assertThat(work.refusal("zzzzzz")).doesNotContain("Did you mean");
        assertThat(work.refusal("diff upgarde shop")).contains("\tupgrade\n");
        assertThat(work.pintle("get valeus shop").err()).contains("\tvalues\n");
    }

    @Test
    void whatOnlyHelmsOwnProgramCanDoIsNotPassedOver() {
        assertThat(work.refusal("version --log-file log")).contains("--log-file=log is not supported");
        assertThat(work.refusal("version --logtostderr=false")).contains("is not supported");
        assertThat(work.refusal("create shop --chart-api-version v3")).contains("v3 is not supported");
        work.set("HELM_PPROF_CPU_PROFILE", "cpu.prof");
        assertThat(work.pintle("version").err()).contains("Warning: HELM_PPROF_CPU_PROFILE");
    }
}
