package dev.pintle.cli.command;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.GlobalFlags;
import dev.pintle.cli.options.Services;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One subcommand. */
public interface Command {
    Usage usage();

    /** How many operands it takes with these flags. That is checked before it runs. */
    default OperandCount operandCount(Arguments arguments) {
        return usage().operandCount();
    }

    /** The services are this run's own. The caller closes them. */
    void run(Arguments arguments, Invocation invocation, Services services) throws IOException;

    /**
     * How a command is called, for the parser, the help and the completion.
     *
     * @param operands what follows its name, as in {@code [NAME] CHART}
     * @param flags its own, under the headings that help shows
     */
    record Usage(String operands, OperandCount operandCount, String example, List<FlagGroup> flags) {
        public Usage(String operands, OperandCount operandCount, String example, FlagGroup... flags) {
            this(operands, operandCount, example, List.of(flags));
        }

        /** All flags that the command takes. Its own come first, since they hide global ones of the same name. */
        public List<FlagGroup> withGlobalFlags() {
            List<FlagGroup> groups = new ArrayList<>(flags);
            groups.add(GlobalFlags.WITH_HIDDEN);
            return groups;
        }
    }

    /** How many operands a command takes. */
    record OperandCount(int least, int most) {
        public static final OperandCount ANY = atLeast(0);

        public static OperandCount exactly(int count) {
            return new OperandCount(count, count);
        }

        public static OperandCount atLeast(int count) {
            return new OperandCount(count, Integer.MAX_VALUE);
        }

        /** Helm's complaint about this number of operands, or empty if it is allowed. */
        public Optional<String> problemWith(int count) {
            if (count >= least && count <= most) {
                return Optional.empty();
            }
            int bound = count < least ? least : most;
            String limit = least == most ? "" : count < least ? "at least " : "at most ";
            return Optional.of(
                    most == 0
                            ? "accepts no arguments"
                            : "requires " + limit + bound + (bound == 1 ? " argument" : " arguments"));
        }
    }

    /** Builds a command by its name, for the help and the completion, which describe all commands. */
    interface Factory {
        Command create(CommandName name);
    }
}
