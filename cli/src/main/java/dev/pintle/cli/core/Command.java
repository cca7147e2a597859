package dev.pintle.cli.core;

import java.io.IOException;
import java.util.List;

/** One subcommand. */
public interface Command {
    /** What follows its name, as in {@code [NAME] CHART}. */
    String operands();

    /** How many operands it takes with these flags. That is checked before it runs. */
    default OperandCount operandCount(Arguments arguments) {
        return OperandCount.atLeast(0);
    }

    String example();

    /** Its own flags, under the headings that help shows. */
    List<FlagGroup> flags();

    void run(Arguments arguments, Invocation invocation) throws IOException;
}
