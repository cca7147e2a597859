package dev.pintle.cli.command.release;

import dev.pintle.chart.HookEvent;
import dev.pintle.cli.options.InstallFlags;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.Colours;
import dev.pintle.cli.output.Formats;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.cli.output.TimeLayouts;
import dev.pintle.release.Hook;
import dev.pintle.release.Release;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sections of Helm's page about a release. Each command prints its own choice of them. */
record ReleaseReport(Release release, Settings settings) {
    String summary() {
        return summary("");
    }

    String summaryWithChart() {
        return summary("CHART: " + release.chartName() + "\nVERSION: " + release.chartVersion() + "\nAPP_VERSION: "
                + release.appVersion() + "\n");
    }

    String tests() {
        List<Hook> tests = release.hooks().stream()
                .filter(hook -> hook.events().contains(HookEvent.TEST))
                .toList();
        if (tests.isEmpty()) {
            return "TEST SUITE: None\n";
        }
        return tests.stream()
                .filter(test -> test.startedAt().isPresent())
                .map(test -> "TEST SUITE:     " + test.name() + "\nLast Started:   " + time(test.startedAt())
                        + "\nLast Completed: " + time(test.completedAt()) + "\nPhase:          " + test.phase() + "\n")
                .collect(Collectors.joining());
    }

    /** Helm tells a dry run by its description. */
    String details(boolean inFull) {
        String values = inFull
                ? "USER-SUPPLIED VALUES:\n" + Formats.yaml(givenValues()) + "\nCOMPUTED VALUES:\n"
                        + Formats.yaml(release.computedValues().toMap()) + "\n"
                : "";
        boolean showsManifest = inFull || release.description().equalsIgnoreCase("Dry run complete");
        return values + (showsManifest ? "HOOKS:\n" + hooks() + "MANIFEST:\n" + release.manifest() + "\n" : "");
    }

    String hooks() {
        return release.hooks().stream()
                .map(hook -> "---\n# Source: " + hook.source() + "\n" + hook.manifest() + "\n")
                .collect(Collectors.joining());
    }

    String notes() {
        return release.notes().isEmpty()
                ? ""
                : "NOTES:\n" + release.notes().replaceAll("(?U)\\A\\s++|(?<!\\s)\\s++\\z", "") + "\n";
    }

    /** No values are an empty map until they have been stored, and null from then on. */
    private @Nullable Object givenValues() {
        return release.toMap().getOrDefault("config", release.storageLabels().containsKey("owner") ? null : Map.of());
    }

    private String summary(String chartLines) {
        Colours colours = settings.colours();
        return "NAME: " + release.name() + "\n"
                + (release.lastDeployed().isPresent() ? "LAST DEPLOYED: " + time(release.lastDeployed()) + "\n" : "")
                + "NAMESPACE: " + colours.namespace(release.namespace())
                + "\nSTATUS: " + colours.status(release.status())
                + "\nREVISION: " + release.revision() + "\n"
                + chartLines
                + "DESCRIPTION: " + release.description() + "\n";
    }

    private String time(Optional<OffsetDateTime> time) {
        return TimeLayouts.format(time.orElse(TimeLayouts.ZERO), TimeLayouts.ANSI_C, settings.invocation());
    }

    /** Prints the revision that an install or an upgrade made. */
    static void printChange(Release release, Settings settings) throws IOException {
        ReleaseReport report = new ReleaseReport(release, settings);
        OutputFormat.of(settings.arguments())
                .print(
                        settings.invocation(),
                        release::toMap,
                        () -> report.summary()
                                + report.tests()
                                + report.details(settings.isDebug())
                                + (settings.arguments().isOn(InstallFlags.HIDE_NOTES) ? "" : report.notes()));
    }
}
