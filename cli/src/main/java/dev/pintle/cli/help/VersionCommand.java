package dev.pintle.cli.help;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.Formats;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** {@code pintle version}. Tools parse it, so it has Helm's shape, with Pintle's version as build metadata. */
public final class VersionCommand implements Command {
    private static final Flag SHORT = Flag.toggle("short", "Print the version alone");
    private static final Flag TEMPLATE = Flag.text("template", "A Go template for the output, such as '{{.Version}}'");

    @Override
    public Usage usage() {
        return new Usage("", OperandCount.ANY, "pintle version --short", new FlagGroup("Flags", SHORT, TEMPLATE));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        if (!arguments.operands().isEmpty()) {
            throw new CommandException("\"pintle version\" accepts no arguments");
        }
        Map<String, String> build = buildInfo();
        if (!arguments.text(TEMPLATE).isEmpty()) {
            invocation.print(Formats.template("--template", arguments.text(TEMPLATE), build, invocation.clock()));
        } else if (arguments.isOn(SHORT)) {
            invocation.print(build.get("Version") + "\n");
        } else {
            StringJoiner line = new StringJoiner(", ", "version.BuildInfo{", "}\n");
            build.forEach((field, value) -> line.add(field + ":\"" + value + "\""));
            invocation.print(line.toString());
        }
    }

    private static Map<String, String> buildInfo() throws IOException {
        Map<String, String> build = new LinkedHashMap<>();
        try (InputStream version = requireNonNull(VersionCommand.class.getResourceAsStream("version.txt"))) {
            build.put("Version", "v4.2.0+pintle." + new String(version.readAllBytes(), UTF_8).strip());
        }
        build.put("GitCommit", "");
        build.put("GitTreeState", "");
        build.put("GoVersion", "");
        build.put("KubeClientVersion", "v1.36");
        return build;
    }
}
