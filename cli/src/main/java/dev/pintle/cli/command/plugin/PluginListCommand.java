package dev.pintle.cli.command.plugin;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.TabTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code pintle plugin list}. */
final class PluginListCommand implements Command {
    private static final Flag TYPE = Flag.text("type", "Only those of cli/v1, getter/v1 or postrenderer/v1");

    @Override
    public String operands() {
        return "";
    }

    @Override
    public String example() {
        return "pintle plugin list --type getter/v1";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", TYPE));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        String type = arguments.text(TYPE);
        PluginCommands.withInstaller(new Settings(arguments, invocation), (installer, plugins) -> {
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("NAME", "VERSION", "TYPE", "APIVERSION", "PROVENANCE", "SOURCE"));
            plugins.list().stream()
                    .filter(plugin -> type.isEmpty() || plugin.type().equals(type))
                    .forEach(plugin -> rows.add(List.of(
                            plugin.name(),
                            plugin.version(),
                            plugin.type(),
                            plugin.apiVersion(),
                            installer.provenance(plugin),
                            plugin.sourceUrl().isEmpty() ? "unknown" : plugin.sourceUrl())));
            invocation.print(TabTable.of(rows));
        });
    }
}
