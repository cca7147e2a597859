package dev.pintle.cli.command.plugin;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.TabTable;
import dev.pintle.plugin.PluginInstaller;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code pintle plugin list}. */
public final class PluginListCommand implements Command {
    private static final Flag TYPE = Flag.text("type", "Only those of cli/v1, getter/v1 or postrenderer/v1");

    @Override
    public Usage usage() {
        return new Usage("", OperandCount.ANY, "pintle plugin list --type getter/v1", new FlagGroup("Flags", TYPE));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        String type = arguments.text(TYPE);
        PluginInstaller installer = services.pluginInstaller();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("NAME", "VERSION", "TYPE", "APIVERSION", "PROVENANCE", "SOURCE"));
        services.plugins().list().stream()
                .filter(plugin -> type.isEmpty() || plugin.type().equals(type))
                .forEach(plugin -> rows.add(List.of(
                        plugin.name(),
                        plugin.version(),
                        plugin.type(),
                        plugin.apiVersion(),
                        installer.provenance(plugin),
                        plugin.sourceUrl().isEmpty() ? "unknown" : plugin.sourceUrl())));
        invocation.print(TabTable.of(rows));
    }
}
