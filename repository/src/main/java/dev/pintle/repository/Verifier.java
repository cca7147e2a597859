package dev.pintle.repository;

/** Decides whether a chart in a registry may be used. */
@FunctionalInterface
public interface Verifier {
    /** Throws, as a rule a {@link RepositoryException}, to refuse the chart. It may be called on several threads at once. */
    void verify(OciChart chart);
}
