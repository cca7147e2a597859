package dev.pintle.plugin.internal.manifest;

import java.util.List;

/** A command line for one system and processor, by Go's names for them. Either may be empty, for any. */
public record PlatformCommand(String os, String arch, String command, List<String> arguments) {
    static PlatformCommand anywhere(String command, String... arguments) {
        return new PlatformCommand("", "", command, List.of(arguments));
    }
}
