package dev.pintle.plugin.internal.wasm;

import dev.pintle.plugin.internal.run.Streams;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What one run of a module is given.
 *
 * @param input a JSON message
 * @param log takes the plugin's log lines; without it the plugin is told that logging is off
 */
record Call(String input, Map<String, String> variables, Streams streams, Optional<Consumer<String>> log) {
    /** Leaves out the input and the variables, which may hold credentials. */
    @Override
    public String toString() {
        return "Call";
    }
}
