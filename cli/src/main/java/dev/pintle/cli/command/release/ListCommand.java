package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.Colours;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.cli.output.TabTable;
import dev.pintle.cli.output.TimeLayouts;
import dev.pintle.release.ListQuery;
import dev.pintle.release.Release;
import dev.pintle.release.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code pintle list}. */
public final class ListCommand implements Command {
    private static final int DEFAULT_MAX = 256;
    private static final List<String> HEADINGS =
            List.of("NAME", "NAMESPACE", "REVISION", "UPDATED", "STATUS", "CHART", "APP VERSION");

    private static final Flag ALL_NAMESPACES =
            Flag.toggle("all-namespaces", "Look in every namespace").withLetter("A");
    private static final Flag FILTER = Flag.text("filter", "Only names in which this regular expression is found")
            .withLetter("f");
    private static final Flag SELECTOR = Flag.text("selector", "Only releases whose labels match, such as team=web")
            .withLetter("l");
    private static final Flag DEPLOYED = Flag.toggle("deployed", "Deployed releases");
    private static final Flag FAILED = Flag.toggle("failed", "Failed releases");
    private static final Flag PENDING = Flag.toggle("pending", "Releases with a change under way");
    private static final Flag SUPERSEDED = Flag.toggle("superseded", "Superseded revisions");
    private static final Flag UNINSTALLED = Flag.toggle("uninstalled", "Releases uninstalled with --keep-history");
    private static final Flag UNINSTALLING = Flag.toggle("uninstalling", "Releases that are being uninstalled");
    private static final Flag DATE =
            Flag.toggle("date", "Sort by date, not by name").withLetter("d");
    private static final Flag REVERSE =
            Flag.toggle("reverse", "Reverse the order").withLetter("r");
    private static final Flag MAX = Flag.of("max", Flag.Type.INTEGER, "The most to show, or 0 for all; 256 by default")
            .withLetter("m");
    private static final Flag OFFSET = Flag.of("offset", Flag.Type.INTEGER, "How many to skip");
    private static final Flag SHORT = Flag.toggle("short", "Print names only").withLetter("q");
    private static final Flag NO_HEADERS = Flag.toggle("no-headers", "Leave out the table's first line");
    private static final Flag TIME_FORMAT = Flag.text("time-format", "A Go time layout, such as \"2006-01-02 15:04\"");

    @Override
    public Usage usage() {
        return new Usage(
                "",
                OperandCount.exactly(0),
                "pintle list -A --failed --pending",
                new FlagGroup("Which releases", ALL_NAMESPACES, FILTER, SELECTOR),
                new FlagGroup(
                        "In which states; by default any",
                        DEPLOYED,
                        FAILED,
                        PENDING,
                        SUPERSEDED,
                        UNINSTALLED,
                        UNINSTALLING),
                new FlagGroup("Output", DATE, REVERSE, MAX, OFFSET, OutputFormat.FLAG, SHORT, NO_HEADERS, TIME_FORMAT));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        ListQuery query = query(arguments);
        ListQuery.Result result = services.releases().list(query);
        print(result.releases(), services.settings());
        if (result.remaining() > 0) {
            invocation.tell(
                    "Warning: --max cut the list after " + result.releases().size() + " releases, and "
                            + result.remaining() + " more match. Use --max 0 for all, or --offset for the next");
        }
    }

    private static ListQuery query(Arguments arguments) {
        return ListQuery.all()
                .allNamespaces(arguments.isOn(ALL_NAMESPACES))
                .nameMatching(arguments.text(FILTER))
                .selector(arguments.text(SELECTOR))
                .statuses(Arrays.stream(Status.values())
                        .filter(status -> flagOf(status).filter(arguments::isOn).isPresent())
                        .collect(Collectors.toSet()))
                .byDate(arguments.isOn(DATE))
                .reversed(arguments.isOn(REVERSE))
                .page(arguments.integer(OFFSET, 0), arguments.integer(MAX, DEFAULT_MAX));
    }

    private static Optional<Flag> flagOf(Status status) {
        return Optional.ofNullable(
                switch (status) {
                    case DEPLOYED -> DEPLOYED;
                    case FAILED -> FAILED;
                    case PENDING_INSTALL, PENDING_UPGRADE, PENDING_ROLLBACK -> PENDING;
                    case SUPERSEDED -> SUPERSEDED;
                    case UNINSTALLED -> UNINSTALLED;
                    case UNINSTALLING -> UNINSTALLING;
                    case UNKNOWN -> null;
                });
    }

    private static void print(List<Release> releases, Settings settings) throws IOException {
        OutputFormat format = OutputFormat.of(settings.arguments());
        if (settings.arguments().isOn(SHORT)) {
            List<String> names = releases.stream().map(Release::name).toList();
            format.print(
                    settings.invocation(),
                    () -> names,
                    () -> names.stream().map(name -> name + "\n").collect(Collectors.joining()));
        } else {
            format.print(
                    settings.invocation(),
                    () -> releases.stream()
                            .map(release -> fields(release, settings))
                            .toList(),
                    () -> table(releases, settings));
        }
    }

    private static Map<String, String> fields(Release release, Settings settings) {
        String layout = settings.arguments().text(TIME_FORMAT);
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("name", release.name());
        fields.put("namespace", release.namespace());
        fields.put("revision", String.valueOf(release.revision()));
        fields.put(
                "updated",
                release.lastDeployed()
                        .map(time -> TimeLayouts.format(
                                time, layout.isEmpty() ? TimeLayouts.GO : layout, settings.invocation()))
                        .orElse("-"));
        fields.put("status", release.status().toString());
        fields.put("chart", release.chartName() + "-" + release.chartVersion());
        fields.put("app_version", release.appVersion());
        return fields;
    }

    private static String table(List<Release> releases, Settings settings) {
        Colours colours = settings.colours();
        List<List<String>> rows = new ArrayList<>();
        if (!settings.arguments().isOn(NO_HEADERS)) {
            rows.add(HEADINGS.stream().map(colours::heading).toList());
        }
        for (Release release : releases) {
            Map<String, String> fields = fields(release, settings);
            fields.put("namespace", colours.namespace(release.namespace()));
            fields.put("status", colours.status(release.status()));
            rows.add(List.copyOf(fields.values()));
        }
        return TabTable.of(rows);
    }
}
