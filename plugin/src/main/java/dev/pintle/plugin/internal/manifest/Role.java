package dev.pintle.plugin.internal.manifest;

import java.util.List;

/** What a plugin is for. */
public sealed interface Role {
    /** As plugin.yaml has it. */
    String type();

    record Command(String usage, String shortHelp, String longHelp, boolean ignoresFlags) implements Role {
        @Override
        public String type() {
            return "cli/v1";
        }
    }

    record Getter(List<String> protocols) implements Role {
        @Override
        public String type() {
            return "getter/v1";
        }
    }

    record PostRenderer() implements Role {
        @Override
        public String type() {
            return "postrenderer/v1";
        }
    }
}
