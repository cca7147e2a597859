package dev.pintle.maven;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.Explanation;
import dev.pintle.chart.Location;
import dev.pintle.chart.PintleException;
import dev.pintle.release.ReleaseException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** Words every failure of a goal. */
final class Failures {
    private Failures() {}

    /** Only a fault in Pintle keeps its cause, since Maven would add each cause's message to ours. */
    static MojoFailureException of(Exception failure) {
        return isExpected(failure)
                ? new MojoFailureException(failure.getMessage() + advice(failure))
                : new MojoFailureException(failure.toString(), failure);
    }

    private static boolean isExpected(Exception failure) {
        return failure instanceof GoalFailure
                || failure instanceof PintleException
                || failure instanceof CancellationException;
    }

    private static String advice(@Nullable Throwable failure) {
        if (failure == null) {
            return "";
        } else if (failure instanceof ChartException chart) {
            return where(chart.explanation(), chart.location());
        }
        return failure instanceof ReleaseException release
                        && !release.explanations().isEmpty()
                ? release.explanations().stream().map(Failures::block).collect(Collectors.joining())
                : advice(failure.getCause());
    }

    /** What follows a message. It starts a new line. */
    static String where(Optional<Explanation> explanation, Optional<Location> location) {
        return explanation
                .map(Failures::block)
                .or(() -> location.map(at -> "\n  in " + at))
                .orElse("");
    }

    private static String block(Explanation explanation) {
        return "\n\n" + explanation + "\n";
    }

    /** A fault that the plugin finds itself, in words for the user. */
    static final class GoalFailure extends RuntimeException {
        GoalFailure(String message) {
            super(message);
        }
    }
}
