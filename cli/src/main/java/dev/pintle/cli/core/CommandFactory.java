package dev.pintle.cli.core;

/** Builds a command by its name, for the help and the completion, which describe all commands. */
public interface CommandFactory {
    Command create(CommandName name);
}
