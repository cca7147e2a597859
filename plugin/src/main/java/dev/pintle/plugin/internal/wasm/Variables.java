package dev.pintle.plugin.internal.wasm;

import java.util.HashMap;
import java.util.Map;

/** What a plugin stores by name for the length of one run. */
final class Variables {
    private final Map<String, byte[]> values = new HashMap<>();
    private final Limits limits;
    private long used;

    Variables(Limits limits) {
        this.limits = limits;
    }

    byte[] get(String name) {
        return values.getOrDefault(name, new byte[0]).clone();
    }

    /** An empty value removes the variable. */
    void set(String name, byte[] value) {
        byte[] old = values.remove(name);
        used -= old == null ? 0 : (long) name.length() + old.length;
        if (value.length > 0) {
            used += (long) name.length() + value.length;
            limits.requireVariables(used);
            values.put(name, value.clone());
        }
    }
}
