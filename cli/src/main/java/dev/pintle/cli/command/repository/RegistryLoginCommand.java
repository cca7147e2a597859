package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.Access;

/** {@code pintle registry login}. */
public final class RegistryLoginCommand implements Command {
    private static final Flag INSECURE = Flag.toggle("insecure", AccessFlags.INSECURE.help());

    @Override
    public Usage usage() {
        return new Usage(
                "HOST",
                OperandCount.atLeast(1),
                "pintle registry login registry.example.com -u ci --password-stdin < token.txt",
                new FlagGroup(
                        "Flags",
                        AccessFlags.USERNAME.withLetter("u"),
                        AccessFlags.PASSWORD.withLetter("p"),
                        AccessFlags.PASSWORD_STDIN,
                        AccessFlags.CA_FILE,
                        AccessFlags.CERT_FILE,
                        AccessFlags.KEY_FILE,
                        INSECURE,
                        AccessFlags.PLAIN_HTTP));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) {
        String user = arguments.text(AccessFlags.USERNAME);
        if (!arguments.text(AccessFlags.PASSWORD).isEmpty()) {
            invocation.tell("Warning: using --password via the CLI is insecure. Use --password-stdin");
        } else if (user.isEmpty() && !arguments.isOn(AccessFlags.PASSWORD_STDIN)) {
            user = AccessFlags.ask("Username", false, invocation).strip();
        }
        Access access = AccessFlags.read(arguments)
                .login(user, AccessFlags.password(user.isEmpty() ? "Token" : "Password", arguments, invocation))
                .insecureSkipTlsVerify(arguments.isOn(INSECURE));
        services.repositories().login(arguments.operands().get(0), access);
        invocation.tell("Login Succeeded");
    }
}
