package dev.pintle.chart.internal.load;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Finds the links that lead out of a chart's folder. */
public final class OutwardLinks {
    private OutwardLinks() {}

    /** Ignored files count too, since lint and validate read some of them. An archive's links are never followed. */
    public static void refuseIn(Path chart) {
        if (!Files.isDirectory(chart)) {
            return;
        }
        try {
            Path root = chart.toRealPath();
            try (Stream<Path> entries = Files.walk(root)) {
                entries.forEach(entry -> requireInside(entry, root));
            }
        } catch (IOException e) {
            throw Failure.reading(chart, e);
        } catch (UncheckedIOException e) {
            throw Failure.reading(chart, requireNonNull(e.getCause()));
        }
    }

    private static void requireInside(Path entry, Path root) {
        Budget.checkInterrupt();
        if (!staysInside(entry, root)) {
            throw new Failure(GoString.of("cannot load " + root.relativize(entry)
                    + ": an untrusted chart may have only links that lead to its own files"));
        }
    }

    /** A broken link gets the same answer, so that it does not tell which files the machine has. */
    private static boolean staysInside(Path entry, Path root) {
        try {
            return entry.toRealPath().startsWith(root);
        } catch (IOException e) {
            return false;
        }
    }
}
