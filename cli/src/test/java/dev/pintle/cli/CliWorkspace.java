package dev.pintle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Program;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.hosting.Account;

/** A workspace in which Pintle's command line runs too. */
public final class CliWorkspace extends Workspace {
    /** Runs Pintle, which must succeed. */
    public Program.Result pintle(String command) {
        return succeed(InProcess.PINTLE, command);
    }

    /** Runs Pintle, which must fail. Returns its standard error, which never holds the password. */
    public String refusal(String command) {
        Program.Result result = run(InProcess.PINTLE, command, "");
        assertThat(result.exit()).as(command).isEqualTo(1);
        assertThat(result.err()).doesNotContain("a fault in Pintle", Account.PASSWORD);
        return result.err();
    }
}
