package dev.pintle.chart;

/** Changes what a chart has rendered, before it is sorted, stored and applied. An exception from it ends the render. */
@FunctionalInterface
public interface PostRenderer {
    /**
     * Takes and returns a stream of YAML documents, hooks included. Each has an annotation that names its template, and
     * should keep it.
     */
    String process(String manifests);
}
