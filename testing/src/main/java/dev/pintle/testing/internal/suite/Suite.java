package dev.pintle.testing.internal.suite;

import java.nio.file.Path;
import java.util.List;

/**
 * A suite as it was read. What it says for all of its tests has been laid under each.
 *
 * @param file as it is shown
 * @param chartPath the chart that it belongs to, such as {@code shop/charts/redis}
 */
public record Suite(
        String name,
        Path file,
        String chartPath,
        Path snapshotFile,
        TemplateSelection templates,
        boolean includesCrds,
        List<TestCase> tests) {}
