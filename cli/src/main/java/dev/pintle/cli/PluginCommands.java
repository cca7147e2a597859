package dev.pintle.cli;

import java.util.List;
/** The commands under {@code pintle plugin}. */
final class PluginCommands {
    private PluginCommands() {}

    static Command create(Commands name) {
        return new Command() {
            @Override
            public String operands() {
                return "";
            }

            @Override
            public String example() {
                return "pintle " + name.word();
            }

            @Override
            public List<FlagGroup> flags() {
                return List.of();
            }

            @Override
            public void run(Arguments arguments, Invocation invocation) {
                throw new CommandException(name.word() + " is not supported yet");
            }
        };
    }
}
