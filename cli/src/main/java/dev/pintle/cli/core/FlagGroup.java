package dev.pintle.cli.core;

import java.util.List;

/** Flags that help shows under one heading. */
public record FlagGroup(String heading, List<Flag> flags) {
    public FlagGroup(String heading, Flag... flags) {
        this(heading, List.of(flags));
    }

    /** The flags that help lists: those that have a description and are not deprecated. */
    public List<Flag> shown() {
        return flags.stream()
                .filter(flag -> flag.deprecation().isEmpty() && !flag.help().isEmpty())
                .toList();
    }
}
