package dev.pintle.cli.help;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.OutputFile;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code pintle docs}, which the list of commands leaves out. */
public record DocsCommand(Command.Factory commands) implements Command {
    private static final Flag FOLDER = Flag.text("dir", "The folder to write into; by default this one");
    private static final Flag TYPE = Flag.text(
                    "type", "Write commands.md, pintle.1 or completions.bash; markdown by default")
            .oneOf("markdown", "man", "bash")
            .alsoTaking("md", "mdown");
    private static final Flag HEADERS =
            Flag.toggle("generate-headers", "Start the Markdown with a title for site generators");

    @Override
    public Usage usage() {
        return new Usage(
                "", OperandCount.exactly(0), "pintle docs --dir docs", new FlagGroup("Flags", FOLDER, TYPE, HEADERS));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {
        Path folder = Path.of(arguments.text(FOLDER));
        String header = arguments.isOn(HEADERS) ? "---\ntitle: \"Commands\"\n---\n\n" : "";
        switch (arguments.text(TYPE)) {
            case "man" -> write(folder.resolve("pintle.1"), manual(), invocation);
            case "bash" ->
                write(
                        folder.resolve("completions.bash"),
                        CompletionScript.BASH.script(invocation.program(), true),
                        invocation);
            default ->
                write(folder.resolve("commands.md"), header + new CommandReference(commands).markdown(), invocation);
        }
    }

    private static void write(Path file, String text, Invocation invocation) {
        OutputFile.replace(file.toString(), text.getBytes(UTF_8), invocation);
    }

    private String manual() {
        return ".TH PINTLE 1\n.SH NAME\npintle \\- the Kubernetes package manager\n"
                + manualSection("description", Help.overview(Map.of()))
                + Stream.of(CommandName.values())
                        .map(entry -> manualSection(entry.word(), Help.of(entry, commands.create(entry))))
                        .collect(Collectors.joining());
    }

    private static String manualSection(String title, String page) {
        String escaped = page.replace("\\", "\\e").replace("-", "\\-").replaceAll("(?m)^(?=[.'])", "\\\\&");
        return ".SH " + title.toUpperCase(Locale.ROOT) + "\n.nf\n" + escaped + ".fi\n";
    }
}
