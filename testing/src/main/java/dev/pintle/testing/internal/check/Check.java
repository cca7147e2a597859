package dev.pintle.testing.internal.check;

import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.testing.internal.snapshot.TestSnapshots;
import java.util.List;

/** What an assertion asks of one template. */
public interface Check {
    /**
     * The template's documents.
     *
     * @param selected those that an index or a selector leaves
     */
    record Subject(List<RenderedDocument> all, List<RenderedDocument> selected, TestSnapshots snapshots) {}

    /**
     * Empty if the assertion holds.
     *
     * @throws GoError if its path or its pattern is malformed
     */
    List<Mismatch> apply(Subject subject, boolean isNegated);
}
