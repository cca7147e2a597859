package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.cli.output.TabTable;
import dev.pintle.cli.output.TimeLayouts;
import dev.pintle.release.Release;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** {@code pintle history}. */
public final class HistoryCommand implements Command {
    private static final int DEFAULT_MAX = 256;

    private static final Flag MAX = Flag.of("max", Flag.Type.INTEGER, "The most revisions to show; 256 by default");
    private static final Flag SHOW_ROLLBACK =
            Flag.toggle("show-rollback-revision", "Show which revision each rollback went back to");

    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE",
                OperandCount.exactly(1),
                "pintle history shop --max 5",
                new FlagGroup("Flags", MAX, SHOW_ROLLBACK, OutputFormat.FLAG));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Settings settings = services.settings();
        int most = arguments.integer(MAX, DEFAULT_MAX);
        List<Release> found = services.releases().history(arguments.operands().get(0), Math.max(most, 1));
        if (found.isEmpty()) {
            throw new CommandException(StoredRelease.NOT_FOUND);
        }
        List<Release> shown = most > 0 ? found : List.of();
        OutputFormat.of(arguments)
                .print(
                        invocation,
                        () -> shown.stream()
                                .map(release -> fields(release, settings))
                                .toList(),
                        () -> table(shown, settings));
    }

    private static Map<String, Object> fields(Release release, Settings settings) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("revision", release.revision());
        release.lastDeployed()
                .ifPresent(time -> fields.put(
                        "updated", TimeLayouts.format(time, TimeLayouts.RFC_3339_NANO, settings.invocation())));
        fields.put("status", release.status().toString());
        fields.put("chart", release.chartName() + "-" + release.chartVersion());
        fields.put("app_version", release.appVersion());
        if (settings.arguments().isOn(SHOW_ROLLBACK)) {
            release.rollbackRevision().ifPresent(revision -> fields.put("rollback_revision", revision));
        }
        fields.put("description", release.description());
        return fields;
    }

    private static String table(List<Release> revisions, Settings settings) {
        List<String> columns = new ArrayList<>(
                List.of("revision", "updated", "status", "chart", "app_version", "rollback_revision", "description"));
        if (!settings.arguments().isOn(SHOW_ROLLBACK)) {
            columns.remove("rollback_revision");
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(columns.stream()
                .map(column -> column.replace("_revision", "").replace('_', ' ').toUpperCase(Locale.ROOT))
                .toList());
        for (Release release : revisions) {
            Map<String, Object> fields = fields(release, settings);
            fields.put(
                    "updated",
                    TimeLayouts.format(
                            release.lastDeployed().orElse(TimeLayouts.ZERO),
                            TimeLayouts.ANSI_C,
                            settings.invocation()));
            rows.add(columns.stream()
                    .map(column -> String.valueOf(fields.getOrDefault(column, "")))
                    .toList());
        }
        return TabTable.of(rows);
    }
}
