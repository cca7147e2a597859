package dev.pintle.release.internal.history;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.RenderRequest;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Optional;

/** Checks the name of a release before any request, since it goes into label selectors and the names of records. */
public final class ReleaseNames {
    private static final String RULE =
            "A name has at most 53 lower-case letters, digits, '-' and '.', and starts and ends with a letter or a digit";

    private ReleaseNames() {}

    public static void require(String name) {
        if (problemWith(name).isPresent()) {
            throw new OperationFailure("release name is invalid: " + name + "\n" + RULE);
        }
    }

    public static Optional<String> problemWith(String name) {
        try {
            RenderRequest.builder().releaseName(name);
            return Optional.empty();
        } catch (ChartException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
