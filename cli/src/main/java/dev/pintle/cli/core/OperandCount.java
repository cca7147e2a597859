package dev.pintle.cli.core;

import java.util.Optional;

/** How many operands a command takes. */
public record OperandCount(int least, int most) {
    public static OperandCount exactly(int count) {
        return new OperandCount(count, count);
    }

    public static OperandCount atLeast(int count) {
        return new OperandCount(count, Integer.MAX_VALUE);
    }

    /** What is wrong with so many, in Helm's words. */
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
