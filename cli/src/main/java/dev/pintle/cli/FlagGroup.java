package dev.pintle.cli;

import java.util.List;

/** Flags that help shows under one heading. */
record FlagGroup(String heading, List<Flag> flags) {
    FlagGroup(String heading, Flag... flags) {
        this(heading, List.of(flags));
    }
}
