package dev.pintle.cli;

import java.io.IOException;
import java.util.List;

/** {@code pintle completion SHELL}. */
record CompletionCommand(CommandName which, CompletionScript shell) implements Command {
    private static final Flag PLAIN = Flag.toggle("no-descriptions", "Offer words without saying what they mean");

    @Override
    public String operands() {
        return "";
    }

    @Override
    public OperandCount operandCount(Arguments arguments) {
        return OperandCount.exactly(0);
    }

    @Override
    public String example() {
        return "pintle " + which.word()
                + switch (shell) {
                    case BASH -> " > ~/.local/share/bash-completion/completions/pintle";
                    case FISH -> " > ~/.config/fish/completions/pintle.fish";
                    case POWERSHELL -> " | Out-String | Invoke-Expression";
                    case ZSH -> " > \"${fpath[1]}/_pintle\"";
                };
    }

    @Override
    public List<FlagGroup> flags() {
        return List.of(new FlagGroup("Flags", PLAIN));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation) throws IOException {
        invocation.print(shell.script(invocation.program(), !arguments.isOn(PLAIN)));
    }
}
