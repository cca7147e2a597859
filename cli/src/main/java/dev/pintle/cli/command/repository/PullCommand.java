package dev.pintle.cli.command.repository;

import dev.pintle.chart.ChartException;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.ChartSource;
import dev.pintle.cli.options.CosignFlags;
import dev.pintle.cli.options.ProvenanceFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.Failures;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.Download;
import dev.pintle.repository.Repositories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code pintle pull}. */
public final class PullCommand implements Command {
    private static final Flag DESTINATION = Flag.text("destination", "The folder to write to; by default this one")
            .withLetter("d");
    private static final Flag UNTAR = Flag.toggle("untar", "Unpack the chart, and keep no archive");
    private static final Flag UNTAR_FOLDER = Flag.text("untardir", "The folder to unpack in, from the destination");
    private static final Flag PROVENANCE = Flag.toggle("prov", "Fetch the provenance file too, without checking it");

    @Override
    public Usage usage() {
        return new Usage(
                "CHART...",
                OperandCount.atLeast(1),
                "pintle pull oci://registry.example.com/charts/shop --version '^1.4' --untar",
                new FlagGroup("Output", DESTINATION, UNTAR, UNTAR_FOLDER, PROVENANCE),
                ChartSource.FINDING,
                AccessFlags.ANY,
                ProvenanceFlags.VERIFYING,
                CosignFlags.TRUST);
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Path destination = invocation.path(arguments.text(DESTINATION));
        if (!arguments.isOn(UNTAR) && !Files.isDirectory(destination)) {
            throw new CommandException("open " + arguments.text(DESTINATION)
                    + ": no such file or directory: the destination must be a folder that exists");
        }
        invocation.host().outlastSignals().run();
        Repositories repositories = services.repositories();
        for (String chart : arguments.operands()) {
            ChartReference reference =
                    ChartSource.reference(chart, services.settings()).fetchProvenance(arguments.isOn(PROVENANCE));
            Download download = repositories.fetch(reference);
            download.provenanceFailure()
                    .ifPresent(why ->
                            invocation.announce("WARNING: Verification not found for " + reference + ": " + why));
            invocation.print(download.provenance().map(ProvenanceFlags::report).orElse(""));
            if (arguments.isOn(UNTAR)) {
                untar(download, destination.resolve(arguments.text(UNTAR_FOLDER)));
            } else {
                download.saveIn(destination);
            }
        }
    }

    private static void untar(Download download, Path folder) {
        try {
            download.archive().unpackIn(folder);
        } catch (ChartException e) {
            throw Failures.prefixed("failed to untar: ", e);
        }
    }
}
