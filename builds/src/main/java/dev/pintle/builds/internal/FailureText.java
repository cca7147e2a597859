package dev.pintle.builds.internal;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.Explanation;
import dev.pintle.chart.Location;
import dev.pintle.chart.PintleException;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.release.ReleaseException;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words the failures that are a user's to mend. */
public final class FailureText {
    private FailureText() {}

    /** Empty for a fault in Pintle. */
    public static Optional<String> of(Exception failure) {
        if (failure instanceof Failure ofChart) {
            Position at = ofChart.position();
            return Optional.of(
                    GoString.text(ofChart.getMessage() + (at == null ? "" : "\n  in " + at.file() + ":" + at.line())));
        } else if (failure instanceof GoError || failure instanceof LimitExceeded) {
            return Optional.of(GoString.text(String.valueOf(failure.getMessage())));
        } else if (failure instanceof IOException
                || failure instanceof UncheckedIOException
                || failure instanceof InvalidPathException) {
            return Optional.of(failure.toString());
        }
        return failure instanceof PintleException
                        || failure instanceof OperationFailure
                        || failure instanceof CancellationException
                ? Optional.of(failure.getMessage() + advice(failure))
                : Optional.empty();
    }

    private static String advice(@Nullable Throwable failure) {
        if (failure == null) {
            return "";
        } else if (failure instanceof ChartException chart) {
            return where(chart.explanation(), chart.location());
        }
        return failure instanceof ReleaseException release
                        && !release.explanations().isEmpty()
                ? release.explanations().stream().map(FailureText::block).collect(Collectors.joining())
                : advice(failure.getCause());
    }

    /** What follows a message. It starts a new line. */
    public static String where(Optional<Explanation> explanation, Optional<Location> location) {
        return explanation
                .map(FailureText::block)
                .or(() -> location.map(at -> "\n  in " + at))
                .orElse("");
    }

    private static String block(Explanation explanation) {
        return "\n\n" + explanation + "\n";
    }
}
