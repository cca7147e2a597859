package dev.pintle.cli.output;

import dev.pintle.chart.ChartException;
import dev.pintle.chart.Explanation;
import dev.pintle.chart.PintleException;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Invocation;
import dev.pintle.release.ReleaseException;
import java.nio.file.InvalidPathException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words the failures that a user can cause. */
public final class Failures {
    private Failures() {}

    /** The failure's message, or empty if the failure is a fault in Pintle. */
    public static Optional<String> describe(RuntimeException failure) {
        if (failure instanceof CancellationException) {
            return Optional.of(
                    "interrupted".equals(failure.getMessage())
                            ? "context canceled"
                            : String.valueOf(failure.getMessage()));
        }
        boolean expected = failure instanceof CommandException
                || failure instanceof PintleException
                || failure instanceof InvalidPathException;
        return expected ? Optional.of(String.valueOf(failure.getMessage())) : Optional.empty();
    }

    /** Whether the failure, or one that it wraps, came from other renders in the same JVM. */
    public static boolean isForWantOfSharedMemory(@Nullable Throwable failure) {
        return failure != null
                && ((failure instanceof ChartException chart && chart.kind() == PintleException.Kind.UNAVAILABLE)
                        || isForWantOfSharedMemory(failure.getCause()));
    }

    /** The failure with the words that scripts look for in front of it. */
    public static RuntimeException prefixed(String prefix, RuntimeException failure) {
        return describe(failure)
                .<RuntimeException>map(message -> new CommandException(prefix + message, failure))
                .orElse(failure);
    }

    /** What follows the message: where the failure, or one that it wraps, has its cause. It starts a new line. */
    public static String advice(@Nullable Throwable failure, Invocation invocation) {
        if (failure == null || !invocation.givesAdvice()) {
            return "";
        } else if (failure instanceof ChartException chart) {
            return chart.explanation().map(Failures::block).orElseGet(() -> place(chart));
        }
        return failure instanceof ReleaseException release
                        && !release.explanations().isEmpty()
                ? release.explanations().stream().map(Failures::block).collect(Collectors.joining())
                : advice(failure.getCause(), invocation);
    }

    private static String block(Explanation explanation) {
        return "\n\n" + explanation;
    }

    private static String place(ChartException error) {
        return error.location()
                .filter(at -> !String.valueOf(error.getMessage()).contains(at.file() + ":" + at.line()))
                .map(at -> "\n  in " + at)
                .orElse("");
    }
}
