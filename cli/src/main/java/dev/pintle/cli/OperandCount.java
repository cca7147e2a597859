package dev.pintle.cli;

import java.util.Optional;

/** How many operands a command takes. */
record OperandCount(int least, int most) {
    static OperandCount exactly(int count) {
        return new OperandCount(count, count);
    }

    static OperandCount atLeast(int count) {
        return new OperandCount(count, Integer.MAX_VALUE);
    }

    /** What is wrong with so many, in Helm's words. */
    Optional<String> problemWith(int count) {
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
