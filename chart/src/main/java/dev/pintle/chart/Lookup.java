package dev.pintle.chart;

import java.util.Map;

/** Answers the {@code lookup} function of templates. It is called on a thread of the render's own. An exception from it ends the render, and reaches the caller as it is. */
@FunctionalInterface
public interface Lookup {
    /**
     * Finds an object.
     *
     * @param namespace empty for all namespaces, or for an object that has none
     * @param name empty to ask for a list, whose objects go under {@code items}
     * @return the object as maps, lists, text, numbers and booleans, or an empty map if there is none
     */
    Map<String, ?> find(String apiVersion, String kind, String namespace, String name);
}
