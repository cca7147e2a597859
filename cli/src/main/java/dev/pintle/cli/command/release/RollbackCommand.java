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
import dev.pintle.cli.output.FailureHints;
import dev.pintle.release.Release;
import dev.pintle.release.ReleaseException;
import dev.pintle.release.Rollback;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;

/** {@code pintle rollback}. */
public final class RollbackCommand implements Command {
    private static final Flag LAST_GOOD =
            Flag.toggle("last-good", "Go to the last revision that was deployed, past any that failed");

    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE [REVISION]",
                OperandCount.atLeast(1),
                "pintle rollback shop 3 --wait --description 'checkout is slow in 1.4.3'",
                new FlagGroup("The release", LAST_GOOD, ChangeFlags.DESCRIPTION, ChangeFlags.HISTORY_MAX),
                new FlagGroup(
                        "Applying",
                        ChangeFlags.DRY_RUN,
                        ChangeFlags.SKIP_PREFLIGHT,
                        ChangeFlags.RECREATE,
                        ChangeFlags.SERVER_SIDE,
                        ChangeFlags.FORCE_CONFLICTS,
                        ChangeFlags.FORCE_REPLACE,
                        ChangeFlags.FORCE,
                        ChangeFlags.TAKE_OWNERSHIP,
                        ChangeFlags.DELETE_DATA,
                        ChangeFlags.NO_HOOKS,
                        ChangeFlags.CLEANUP),
                new FlagGroup("Waiting", ChangeFlags.WAIT, ChangeFlags.WAIT_FOR_JOBS, ChangeFlags.TIMEOUT));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Settings settings = services.settings();
        List<String> operands = arguments.operands();
        if (arguments.isOn(LAST_GOOD) && operands.size() > 1) {
            throw new CommandException("give a revision or --last-good, not both");
        }
        Rollback back = Rollback.of(operands.get(0)).to(operands.size() > 1 ? revision(operands.get(1)) : 0);
        Rollback request = ChangeFlags.configureRollout(arguments.isOn(LAST_GOOD) ? back.toLastGood() : back, settings)
                .cleanupOnFailure(arguments.isOn(ChangeFlags.CLEANUP))
                .takeOwnership(arguments.isOn(ChangeFlags.TAKE_OWNERSHIP))
                .deleteData(arguments.isOn(ChangeFlags.DELETE_DATA))
                .maxHistory(settings.maxHistory());
        try {
            Release restored = services.releasesToChange(event -> {}).rollback(request);
            if (arguments.isOn(LAST_GOOD)
                    && restored.rollbackRevision().equals(OptionalInt.of(restored.revision() - 1))) {
                invocation.tell(
                        "Warning: the last revision that was deployed is the current one, so it was only applied again. To leave it, drop --last-good");
            }
        } catch (ReleaseException e) {
            throw FailureHints.ofChange().addTo(e);
        }
        invocation.print("Rollback was a success! Happy Helming!\n");
    }

    private static int revision(String operand) {
        if (!Flag.Type.INTEGER.accepts(operand)) {
            throw new CommandException("could not convert revision to a number: \"" + operand + "\"");
        }
        return Arguments.toInt(operand);
    }
}
