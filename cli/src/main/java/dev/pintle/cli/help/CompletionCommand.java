package dev.pintle.cli.help;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandName;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import java.io.IOException;

/** {@code pintle completion SHELL}. */
public record CompletionCommand(CommandName which, CompletionScript shell) implements Command {
    private static final Flag PLAIN = Flag.toggle("no-descriptions", "Offer words without saying what they mean");

    @Override
    public Usage usage() {
        return new Usage("", OperandCount.exactly(0), example(), new FlagGroup("Flags", PLAIN));
    }

    private String example() {
        return "pintle " + which.word()
                + switch (shell) {
                    case BASH -> " > ~/.local/share/bash-completion/completions/pintle";
                    case FISH -> " > ~/.config/fish/completions/pintle.fish";
                    case POWERSHELL -> " | Out-String | Invoke-Expression";
                    case ZSH -> " > \"${fpath[1]}/_pintle\"";
                };
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        invocation.print(shell.script(invocation.program(), !arguments.isOn(PLAIN)));
    }
}
