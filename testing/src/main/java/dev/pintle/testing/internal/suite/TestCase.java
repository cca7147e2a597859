package dev.pintle.testing.internal.suite;

import dev.pintle.gotemplate.internal.text.Position;
import java.util.List;

/**
 * One test of a suite.
 *
 * @param skipReason empty if it is to run
 */
public record TestCase(
        String name, Position position, String skipReason, TestSetup setup, List<Assertion> assertions) {}
