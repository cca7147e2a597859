package dev.pintle.cli;

/** Builds a command by its name, for the help and the completion, which describe all commands. */
interface CommandFactory {
    Command create(CommandName name);
}
