package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.release.Release;
import dev.pintle.release.Releases;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code pintle status}. */
public final class StatusCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE",
                OperandCount.exactly(1),
                "pintle status shop -o json",
                new FlagGroup("Flags", StoredRelease.REVISION, OutputFormat.FLAG));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Releases releases = services.releases();
        Release release = StoredRelease.in(releases, arguments);
        ReleaseReport report = new ReleaseReport(release, services.settings());
        OutputFormat.of(arguments)
                .print(
                        invocation,
                        () -> fields(release, releases.liveObjects(release)),
                        () -> report.summary()
                                + ObjectTables.of(releases.liveTables(release))
                                + report.tests()
                                + report.details(false)
                                + report.notes());
    }

    private static Map<String, @Nullable Object> fields(Release release, Map<String, ?> objects) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>(release.toMap());
        fields.remove("chart");
        if (!objects.isEmpty() && fields.get("info") instanceof Map<?, ?> stored) {
            Map<Object, @Nullable Object> info = new LinkedHashMap<>(stored);
            info.put("resources", objects);
            fields.put("info", info);
        }
        return fields;
    }
}
