package dev.pintle.cli.command.release;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.ReleaseService;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.release.Release;
import dev.pintle.release.Releases;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code pintle status}. */
public final class StatusCommand implements Command {
    @Override
    public String operands() {
        return "RELEASE";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.exactly(1);
    }

    @Override
    public String example() {
        return "pintle status shop -o json";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", StoredRelease.REVISION, OutputFormat.FLAG));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        Settings settings = new Settings(arguments, invocation);
        try (Releases releases = ReleaseService.open(settings)) {
            Release release = StoredRelease.in(releases, arguments);
            ReleaseReport report = new ReleaseReport(release, settings);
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
