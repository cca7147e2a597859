package dev.pintle.cli.command.diff;

import dev.pintle.chart.PintleException;
import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.ChangeFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.output.FailureHints;
import dev.pintle.release.DiffOptions;
import dev.pintle.release.Difference;
import dev.pintle.release.Diffs;
import dev.pintle.release.Release;
import dev.pintle.release.Releases;
import dev.pintle.release.Rollback;
import java.io.IOException;
import java.util.List;

/** {@code pintle diff drift}, {@code revision} and {@code rollback}, which need no chart. */
public record DiffReleaseCommand(CommandName entry) implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                operands(),
                operandCount(),
                example(),
                switch (entry) {
                    case DIFF_REVISION -> List.of(DiffFlags.COMPARING, DiffFlags.PRINTING, DiffFlags.UNSUPPORTED);
                    case DIFF_ROLLBACK ->
                        List.of(DiffFlags.APPLYING, DiffFlags.COMPARING, DiffFlags.PRINTING, DiffFlags.UNSUPPORTED);
                    default -> List.of(new FlagGroup("Which releases", DiffFlags.ALL_NAMESPACES), DiffFlags.PRINTING);
                });
    }

    private String operands() {
        return switch (entry) {
            case DIFF_REVISION -> "RELEASE REVISION [LATER_REVISION]";
            case DIFF_ROLLBACK -> "RELEASE [REVISION]";
            default -> "RELEASE";
        };
    }

    private OperandCount operandCount() {
        return switch (entry) {
            case DIFF_REVISION -> new OperandCount(2, 3);
            case DIFF_ROLLBACK -> new OperandCount(1, 2);
            default -> OperandCount.exactly(1);
        };
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return arguments.isOn(DiffFlags.ALL_NAMESPACES) ? OperandCount.exactly(0) : operandCount();
    }

    private String example() {
        return switch (entry) {
            case DIFF_REVISION -> "pintle diff revision shop 2 3 --context 3";
            case DIFF_ROLLBACK -> "pintle diff rollback shop 2";
            default -> "pintle diff drift shop --detailed-exitcode";
        };
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        DiffReport report = new DiffReport(services);
        DiffOptions options = DiffFlags.options(arguments);
        if (arguments.isOn(DiffFlags.ALL_NAMESPACES)) {
            report.printAll(services.releases().diffs(options).driftInAllNamespaces());
            return;
        }
        String name = arguments.operands().get(0);
        List<Integer> revisions = arguments.operands().stream()
                .skip(1)
                .map(DiffReleaseCommand::revision)
                .toList();
        Releases releases = services.releases();
        Diffs diffs = releases.diffs(options);
        report.print(
                switch (entry) {
                    case DIFF_REVISION ->
                        diffs.between(
                                stored(releases, name, revisions.get(0)),
                                stored(releases, name, revisions.size() > 1 ? revisions.get(1) : 0));
                    case DIFF_ROLLBACK ->
                        rollback(diffs, Rollback.of(name).to(revisions.isEmpty() ? 0 : revisions.get(0)), services);
                    default -> diffs.drift(name);
                });
    }

    private static List<Difference> rollback(Diffs diffs, Rollback request, Services services) {
        try {
            return diffs.rollback(DiffFlags.applying(request, services)
                    .takeOwnership(services.arguments().isOn(ChangeFlags.TAKE_OWNERSHIP))
                    .deleteData(services.arguments().isOn(ChangeFlags.DELETE_DATA)));
        } catch (PintleException e) {
            throw FailureHints.ofChange().addTo(e);
        }
    }

    /** Zero is the latest revision. */
    private static Release stored(Releases releases, String name, int revision) {
        return (revision == 0 ? releases.find(name) : releases.find(name, revision))
                .orElseThrow(() -> new CommandException(
                        "release: not found: \"" + name + "\"" + (revision == 0 ? "" : " at revision " + revision)));
    }

    private static int revision(String operand) {
        if (!Flag.Type.COUNT.accepts(operand)) {
            throw new CommandException("could not convert revision to a number: \"" + operand + "\"");
        }
        return Arguments.toInt(operand);
    }
}
