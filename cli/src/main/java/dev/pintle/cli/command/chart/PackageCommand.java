package dev.pintle.cli.command.chart;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.DependencyFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.repository.SigningKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/** {@code pintle package}. */
public final class PackageCommand implements Command {
    private static final Flag DESTINATION = Flag.text("destination", "The folder to write to; by default this one")
            .withLetter("d");
    private static final Flag VERSION = Flag.text("version", "The version, in place of that in Chart.yaml");
    private static final Flag APP_VERSION = Flag.text("app-version", "The same for appVersion");
    private static final Flag UPDATE =
            Flag.toggle("dependency-update", "Update the dependencies first").withLetter("u");

    @Override
    public Usage usage() {
        return new Usage(
                "FOLDER...",
                OperandCount.ANY,
                "SOURCE_DATE_EPOCH=$(git log -1 --format=%ct) pintle package shop -d dist",
                new FlagGroup("Flags", DESTINATION, VERSION, APP_VERSION, UPDATE, ChartSource.SKIP_DIGEST),
                AccessFlags.REGISTRY,
                ProvenanceFlags.SIGNING);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        if (arguments.operands().isEmpty()) {
            throw new CommandException("need at least one argument, the path to the chart");
        }
        Settings settings = services.settings();
        Optional<SigningKey> key = ProvenanceFlags.signingKey(settings);
        invocation.host().outlastSignals().run();
        Optional<Instant> time = settings.sourceDate();
        String destination = arguments.last(DESTINATION).orElse(".");
        Path shown = (destination.equals(".") ? invocation.workingFolder().toAbsolutePath() : Path.of(destination))
                .normalize();
        for (String folder : arguments.operands()) {
            Chart chart = load(folder, services);
            ChartArchive archive =
                    time.map(fixed -> ChartArchive.of(chart, fixed)).orElseGet(() -> ChartArchive.of(chart));
            Path target = invocation.path(destination).normalize();
            key.ifPresentOrElse(signer -> signer.signAndSave(archive, target), () -> archive.saveIn(target));
            invocation.print(
                    "Successfully packaged chart and saved it to: " + shown.resolve(archive.fileName()) + "\n");
        }
    }

    private static Chart load(String given, Services services) {
        Arguments arguments = services.arguments();
        Path folder = services.invocation().path(given);
        if (!Files.isDirectory(folder)) {
            throw new CommandException(
                    Files.exists(folder)
                            ? "unable to detect chart at " + given + ": it is not a folder"
                            : "stat " + given + ": no such file or directory");
        } else if (arguments.isOn(UPDATE)) {
            DependencyFlags.fill(folder, CommandName.DEPENDENCY_UPDATE, services, line -> {});
        }
        Chart chart =
                ChartSource.warned(Chart.load(folder), services.invocation()).requireDependencies();
        chart = arguments.text(VERSION).isEmpty() ? chart : chart.withVersion(arguments.text(VERSION));
        return arguments.text(APP_VERSION).isEmpty() ? chart : chart.withAppVersion(arguments.text(APP_VERSION));
    }
}
