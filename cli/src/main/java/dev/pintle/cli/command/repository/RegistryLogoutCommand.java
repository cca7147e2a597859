package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;

/** {@code pintle registry logout}. */
public final class RegistryLogoutCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage("HOST", OperandCount.atLeast(1), "pintle registry logout registry.example.com");
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {
        services.repositories().logout(arguments.operands().get(0));
        invocation.tell("Removing login credentials for " + arguments.operands().get(0));
    }
}
