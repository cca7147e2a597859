package dev.pintle.release.internal.preflight;

import dev.pintle.support.internal.json.JsonValue;

/**
 * One field that differs between a live object and what it is to become.
 *
 * @param path for people, such as {@code spec.containers[web].image}
 * @param locator the same field as the API server would name it, by which its template line is found
 * @param before missing if the field is new
 * @param after missing if the field goes
 */
public record FieldChange(String path, String locator, JsonValue before, JsonValue after) {
    /** Whether this is that field, or lies inside it. Which item of a list is meant does not count. */
    public boolean isWithin(String field) {
        return (withoutSubscripts(path) + ".").startsWith(withoutSubscripts(field) + ".");
    }

    private static String withoutSubscripts(String path) {
        return path.replaceAll("\\[[^]]*+]", "");
    }

    /** Leaves out the values, which may be secrets. */
    @Override
    public String toString() {
        return path;
    }
}
