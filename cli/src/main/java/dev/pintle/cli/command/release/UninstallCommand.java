package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.release.DryRun;
import dev.pintle.release.ObjectId;
import dev.pintle.release.ReleaseException;
import dev.pintle.release.Releases;
import dev.pintle.release.Uninstall;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** {@code pintle uninstall}. */
public final class UninstallCommand implements Command {
    private static final Flag KEEP_HISTORY =
            Flag.toggle("keep-history", "Keep the records, so that the release can be rolled back");
    private static final Flag IGNORE_NOT_FOUND = Flag.toggle("ignore-not-found", "Succeed if there is no such release");
    private static final Flag CASCADE =
            Flag.text("cascade", "How dependents go: background (the default), foreground or orphan");
    private static final Flag DRY_RUN = Flag.toggle("dry-run", "Change nothing");

    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE...",
                OperandCount.atLeast(1),
                "pintle uninstall shop -n retail --wait",
                new FlagGroup(
                        "Flags",
                        KEEP_HISTORY,
                        ChangeFlags.DESCRIPTION,
                        IGNORE_NOT_FOUND,
                        CASCADE,
                        DRY_RUN,
                        ChangeFlags.NO_HOOKS,
                        ChangeFlags.WAIT,
                        ChangeFlags.TIMEOUT));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        try {
            Releases releases = services.releasesToChange(event -> {});
            for (String name : arguments.operands()) {
                Uninstall.Result result = releases.uninstall(request(name, services.settings()));
                if (arguments.isOn(DRY_RUN)) {
                    preview(result, invocation);
                } else {
                    report(result, invocation);
                }
                invocation.print("release \"" + name + "\" uninstalled\n");
            }
        } catch (ReleaseException e) {
            // Only a hook writes objects here, and no flag of uninstall changes how.
            throw e.remedies().isEmpty()
                    ? e
                    : new CommandException(
                            e.getMessage() + "\nhint: to uninstall without hooks, run it again with --no-hooks", e);
        }
    }

    private static Uninstall request(String name, Settings settings) {
        Arguments arguments = settings.arguments();
        return ChangeFlags.configure(Uninstall.of(name), settings)
                .cascade(cascade(arguments.last(CASCADE).orElse("background")))
                .dryRun(arguments.isOn(DRY_RUN) ? DryRun.SERVER : DryRun.NONE)
                .keepHistory(arguments.isOn(KEEP_HISTORY))
                .ignoreNotFound(arguments.isOn(IGNORE_NOT_FOUND));
    }

    private static Uninstall.Cascade cascade(String value) {
        return switch (value) {
            case "background" -> Uninstall.Cascade.BACKGROUND;
            case "foreground" -> Uninstall.Cascade.FOREGROUND;
            case "orphan" -> Uninstall.Cascade.ORPHAN;
            default ->
                throw new CommandException(
                        "invalid cascade value (" + value + "). Must be \"background\", \"foreground\", or \"orphan\"");
        };
    }

    private static void preview(Uninstall.Result result, Invocation invocation) {
        if (!result.notOwned().isEmpty()) {
            invocation.tell("These resources would stay, because they are not owned by this release:\n"
                    + lines(result.notOwned()));
        }
        if (!result.kept().isEmpty()) {
            invocation.tell("These resources would be kept due to the resource policy:\n" + lines(result.kept()));
        }
    }

    private static void report(Uninstall.Result result, Invocation invocation) throws IOException {
        if (!result.notOwned().isEmpty()) {
            invocation.tell(result.notOwned().size()
                    + " resource(s) were not deleted because they are not owned by this release:\n"
                    + lines(result.notOwned()));
        }
        if (!result.kept().isEmpty()) {
            invocation.print("These resources were kept due to the resource policy:\n" + lines(result.kept()) + "\n\n");
        }
    }

    private static String lines(List<ObjectId> objects) {
        return objects.stream()
                .map(object -> "[" + object.kind() + "] " + object.name())
                .collect(Collectors.joining("\n"));
    }
}
