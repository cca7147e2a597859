package dev.pintle.cli;

import dev.pintle.chart.ChartException;
import dev.pintle.gotemplate.TemplateException;
import dev.pintle.release.ReleaseException;
import dev.pintle.repository.RepositoryException;
import java.nio.file.InvalidPathException;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** Words the failures that a user can cause. */
final class Failures {
    private Failures() {}

    /** Empty for any other, which is a fault in Pintle. */
    static Optional<String> describe(RuntimeException failure) {
        if (failure instanceof ChartException chart) {
            return Optional.of(describeChart(chart));
        } else if (failure instanceof CancellationException) {
            return Optional.of(
                    "interrupted".equals(failure.getMessage())
                            ? "context canceled"
                            : String.valueOf(failure.getMessage()));
        }
        boolean expected = failure instanceof CommandException
                || failure instanceof ReleaseException
                || failure instanceof RepositoryException
                || failure instanceof TemplateException
                || failure instanceof InvalidPathException;
        return expected ? Optional.of(String.valueOf(failure.getMessage())) : Optional.empty();
    }

    /** The failure with the words that scripts look for in front of it. */
    static RuntimeException prefixed(String prefix, RuntimeException failure) {
        return describe(failure)
                .<RuntimeException>map(message -> new CommandException(prefix + message, failure))
                .orElse(failure);
    }

    private static String describeChart(ChartException error) {
        String message = String.valueOf(error.getMessage());
        return message
                + error.location()
                        .filter(at -> !message.contains(at.file() + ":" + at.line()))
                        .map(at -> "\n  in " + at)
                        .orElse("");
    }
}
