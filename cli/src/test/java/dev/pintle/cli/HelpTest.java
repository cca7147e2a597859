package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagParser;
import dev.pintle.cli.help.CommandRoute;
import dev.pintle.cli.options.GlobalFlags;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** The help, and the reference that is made from it. */
class HelpTest {
    @AutoClose
    private final Desk desk = new Desk();

    @ParameterizedTest
    @org.junit.jupiter.params.provider.EnumSource(CommandName.class)
    void theExampleParsesAndIsInTheHelp(CommandName entry) {
        String example = new CommandTable().create(entry).example();
        List<String> words = Pattern.compile("'[^']*'|\\S+")
                .matcher(example.substring(example.indexOf("pintle ")))
                .results()
                .map(word -> word.group().replace("'", ""))
                .skip(1)
                .takeWhile(word -> !word.matches("[<>|]"))
                .toList();
        CommandRoute route = CommandRoute.of(words);
        List<String> wanted =
                List.of(new CommandTable().create(entry).operands().split(" ", -1));

        assertThat(route.command()).contains(entry);
        assertThat(FlagParser.parse(route.rest(), GlobalFlags.addedTo(new CommandTable().create(entry)))
                        .operands())
                .hasSizeGreaterThanOrEqualTo((int)
                        wanted.stream().filter(word -> word.matches("[^\\[].*")).count());
        assertThat(desk.pintle("help " + entry.word()).text())
                .contains(example)
                .isEqualTo(desk.pintle(entry.word() + " -h").text());
    }

    @Test
    void theReferenceIsUpToDate() {
        desk.pintle("docs");

        assertThat(Path.of("../docs/commands.md"))
                .as("the reference, which `./pintle docs --dir docs` writes afresh")
                .hasSameTextualContentAs(desk.path("commands.md"), UTF_8);
    }

    @Test
    void docsWritesTheOtherForms() {
        desk.pintle("docs --type man --dir out");
        desk.pintle("docs --type bash --dir out");
        desk.pintle("docs --generate-headers --dir out");

        assertThat(desk.path("out/pintle.1")).content(UTF_8).contains(".SH REPO ADD\n", "\\-\\-force\\-update");
        assertThat(desk.path("out/completions.bash"))
                .hasContent(desk.pintle("completion bash").text());
        assertThat(desk.path("out/commands.md")).content(UTF_8).startsWith("---\ntitle:");
    }

    @Test
    void aTypoGetsSuggestions() {
        assertThat(desk.refusal("isntall"))
                .contains("unknown command \"isntall\" for \"pintle\"\n\nDid you mean this?\n\tinstall\n\n");
        assertThat(desk.refusal("zzzzzz")).doesNotContain("Did you mean");
        assertThat(desk.refusal("diff upgarde shop")).contains("\tupgrade\n");
        assertThat(desk.pintle("get valeus shop").err()).contains("\tvalues\n");
    }

    @Test
    void whatOnlyHelmsOwnProgramCanDoIsNotPassedOver() {
        assertThat(desk.refusal("version --log-file log")).contains("--log-file=log is not supported");
        assertThat(desk.refusal("version --logtostderr=false")).contains("is not supported");
        assertThat(desk.refusal("create shop --chart-api-version v3")).contains("v3 is not supported");
        desk.set("HELM_PPROF_CPU_PROFILE", "cpu.prof");
        assertThat(desk.pintle("version").err()).contains("Warning: HELM_PPROF_CPU_PROFILE");
    }
}
