package dev.pintle.testing.internal.suite;

import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.testing.internal.check.Check;
import java.util.List;

/**
 * One item of a test's {@code asserts}, with what the test says for all of them.
 *
 * @param index among those of its test
 * @param type as it is written
 * @param hasNot whether it says {@code not: true}
 * @param templates by their full names, or none for the suite's
 */
public record Assertion(
        int index,
        String type,
        boolean hasNot,
        boolean isNegated,
        Position position,
        Check check,
        List<String> templates,
        DocumentSelection selection) {}
