package dev.pintle.cli;

import java.util.List;

/** Flags that help shows under one heading. */
record FlagGroup(String heading, List<Flag> flags) {
    FlagGroup(String heading, Flag... flags) {
        this(heading, List.of(flags));
    }

    /** Without those that are deprecated or have no help. */
    List<Flag> shown() {
        return flags.stream()
                .filter(flag -> flag.deprecation().isEmpty() && !flag.help().isEmpty())
                .toList();
    }
}
