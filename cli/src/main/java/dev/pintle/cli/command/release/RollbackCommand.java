package dev.pintle.cli.command.release;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Command;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.core.OperandCount;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.ReleaseService;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.FailureHints;
import dev.pintle.release.ReleaseException;
import dev.pintle.release.Releases;
import dev.pintle.release.Rollback;
import java.io.IOException;
import java.util.List;

/** {@code pintle rollback}. */
public final class RollbackCommand implements Command {
    @Override
    public String operands() {
        return "RELEASE [REVISION]";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.atLeast(1);
    }

    @Override
    public String example() {
        return "pintle rollback shop 3 --wait --description 'checkout is slow in 1.4.3'";
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(
                new FlagGroup("The release", ChangeFlags.DESCRIPTION, ChangeFlags.HISTORY_MAX),
                new FlagGroup(
                        "Applying",
                        ChangeFlags.DRY_RUN,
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
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        Settings settings = new Settings(arguments, invocation);
        List<String> operands = arguments.operands();
        Rollback request = ChangeFlags.configureRollout(Rollback.of(operands.get(0)), settings)
                .to(operands.size() > 1 ? revision(operands.get(1)) : 0)
                .cleanupOnFailure(arguments.isOn(ChangeFlags.CLEANUP))
                .takeOwnership(arguments.isOn(ChangeFlags.TAKE_OWNERSHIP))
                .deleteData(arguments.isOn(ChangeFlags.DELETE_DATA))
                .maxHistory(settings.maxHistory());
        try (Releases releases = ReleaseService.openToChange(settings, event -> {})) {
            releases.rollback(request);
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
