package dev.pintle.chart.internal.lint;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the rules report on one path of a chart. */
record Problems(List<Problem> all, String path) {
    Problems at(String otherPath) {
        return new Problems(all, otherPath);
    }

    void info(String message, @Nullable Position position) {
        all.add(new Problem(Problem.Level.INFO, path, message, position));
    }

    void warning(String message, @Nullable Position position) {
        all.add(new Problem(Problem.Level.WARNING, path, message, position));
    }

    void error(String message, @Nullable Position position) {
        all.add(new Problem(Problem.Level.ERROR, path, message, position));
    }

    void failure(String prefix, Failure failure) {
        all.add(new Problem(
                Problem.Level.ERROR, path, prefix + failure.helmMessage(), failure.position(), failure.diagnosis()));
    }

    /** Gives every way in which reading a file can fail the one form. Its text starts after so many lines. */
    static <T> T reading(String file, int linesBefore, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (YamlError e) {
            throw new Failure(e.getMessage(), e.position(file, linesBefore), e);
        } catch (GoError | LimitExceeded e) {
            throw new Failure(String.valueOf(e.getMessage()), new Position(file, linesBefore + 1, 1), e);
        }
    }
}
