package dev.pintle.cli.command.diff;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.Colours;
import dev.pintle.release.Difference;
import dev.pintle.release.ReleaseDrift;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Prints differences in the formats of the helm-diff plugin, which scripts and helmfile read, and sets the exit code. */
final class DiffReport {
    private static final int EXIT_ON_CHANGES = 2;

    private final Services services;
    private final String format;
    private final Function<List<DiffEntry>, String> output;

    /** Fails for a bad flag or template, and so is made before any work is done. */
    DiffReport(Services services) {
        Arguments arguments = services.arguments();
        String templateFile = services.invocation().variable(DiffVariables.TEMPLATE);
        Colours colours = arguments.isOn(DiffFlags.NO_COLOR)
                ? new Colours(false)
                : services.settings().colours();
        Suppression suppression = new Suppression(arguments);
        TextOutput text = new TextOutput(colours, suppression, arguments.integer(DiffFlags.CONTEXT, -1));
        this.services = services;
        this.format = arguments.last(DiffFlags.OUTPUT).orElse("diff");
        this.output = switch (format) {
            case "simple" -> text::simple;
            case "json" -> JsonOutput::json;
            case "structured" -> entries -> JsonOutput.structured(entries, suppression);
            case "template" ->
                templateFile.isEmpty()
                        ? JsonOutput::json
                        : TemplateOutput.read(templateFile, services.invocation())::of;
            default -> text::diff;
        };
    }

    /** An output for programs has to stay valid, so there the notice goes to standard error. */
    void sayAllIsNew() throws IOException {
        String rule = "*".repeat(20);
        String notice =
                rule + "\n\n\tRelease was not present in Helm.  Diff will show entire contents as new.\n\n" + rule;
        if (format.equals("diff") || format.equals("simple")) {
            services.invocation().print(notice + "\n");
        } else {
            services.invocation().tell(notice);
        }
    }

    void print(List<Difference> differences) throws IOException {
        write(DiffEntry.of(differences, services.namespace(), ""));
        exitIfAsked(!differences.isEmpty());
    }

    /** Fails, after all has been printed, if a release could not be checked. */
    void printAll(List<ReleaseDrift> releases) throws IOException {
        List<DiffEntry> entries = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (ReleaseDrift release : releases) {
            entries.addAll(DiffEntry.of(release.differences(), release.namespace(), release.name()));
            release.failure()
                    .ifPresent(failure ->
                            failures.add(release.namespace() + "/" + release.name() + ": " + failure.getMessage()));
        }
        write(entries);
        if (!failures.isEmpty()) {
            throw new CommandException("could not check " + failures.size() + " of " + releases.size()
                    + " releases:\n  " + String.join("\n  ", failures));
        }
        exitIfAsked(!entries.isEmpty());
    }

    private void write(List<DiffEntry> entries) throws IOException {
        services.invocation().print(output.apply(entries));
        services.invocation().out().flush();
    }

    private void exitIfAsked(boolean differs) {
        if (differs && services.arguments().isOn(DiffFlags.EXIT_CODE)) {
            throw new CommandException(
                    "identified at least one change, exiting with non-zero exit code (detailed-exitcode parameter enabled)",
                    EXIT_ON_CHANGES);
        }
    }
}
