package dev.pintle.cli.command.repository;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.AccessFlags;
import dev.pintle.cli.options.Services;
import dev.pintle.repository.Access;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.Repository;
import java.io.IOException;
import java.util.Map;

/** {@code pintle repo add}. */
public final class RepoAddCommand implements Command {

    static final Flag TIMEOUT =
            Flag.of("timeout", Flag.Type.DURATION, "How long fetching an index may take; 2m by default");

    private static final Flag FORCE = Flag.toggle("force-update", "Replace a repository that has this name");
    private static final Flag ALLOW_RETIRED =
            Flag.toggle("allow-deprecated-repos", "Take the old addresses of Helm's stable and incubator repositories");
    private static final Map<String, String> RETIRED = Map.of(
            "//kubernetes-charts.storage.googleapis.com", "https://charts.helm.sh/stable",
            "//kubernetes-charts-incubator.storage.googleapis.com", "https://charts.helm.sh/incubator");

    @Override
    public Usage usage() {
        return new Usage(
                "NAME URL",
                OperandCount.exactly(2),
                "pintle repo add team https://charts.example.com --username ci --password-stdin < token.txt",
                new FlagGroup("Flags", FORCE, TIMEOUT, ALLOW_RETIRED),
                new FlagGroup(
                        "Reaching it, now and later",
                        AccessFlags.USERNAME,
                        AccessFlags.PASSWORD,
                        AccessFlags.PASSWORD_STDIN,
                        AccessFlags.PASS_CREDENTIALS,
                        AccessFlags.CA_FILE,
                        AccessFlags.CERT_FILE,
                        AccessFlags.KEY_FILE,
                        AccessFlags.INSECURE));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Repository repository =
                Repository.of(arguments.operands().get(0), arguments.operands().get(1), access(arguments, invocation));
        RETIRED.forEach((old, successor) -> {
            if (repository.url().contains(old) && !arguments.isOn(ALLOW_RETIRED)) {
                throw new CommandException("repo \"" + repository.displayUrl() + "\" is no longer available; try \""
                        + successor + "\" instead");
            }
        });
        boolean isNew = true;
        Repositories repositories = services.repositoriesToWrite(arguments.duration(TIMEOUT), event -> {});
        if (arguments.isOn(FORCE)) {
            repositories.replace(repository);
        } else {
            isNew = repositories.add(repository);
        }
        invocation.print("\"" + repository.name()
                + (isNew
                        ? "\" has been added to your repositories\n"
                        : "\" already exists with the same configuration, skipping\n"));
    }

    private static Access access(Arguments arguments, Invocation invocation) {
        String user = arguments.text(AccessFlags.USERNAME);
        Access access = AccessFlags.read(arguments);
        return user.isEmpty() || !arguments.text(AccessFlags.PASSWORD).isEmpty()
                ? access
                : access.login(user, AccessFlags.password("Password", arguments, invocation));
    }
}
