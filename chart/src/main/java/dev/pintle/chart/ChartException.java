package dev.pintle.chart;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.budget.LimitSettings;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Kind;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A chart, a template or values that cannot be used. The message keeps the phrases of Helm's. */
public class ChartException extends PintleException {
    private final LimitExceeded.@Nullable Kind limit;
    private final transient @Nullable Location location;

    private final transient @Nullable Explanation explanation;

    ChartException(String goMessage, @Nullable Position position, @Nullable Throwable cause) {
        this(new Failure(goMessage, position, cause));
    }

    ChartException(Failure failure) {
        super(GoString.text(failure.getMessage()), failure.getCause());
        this.limit = failure.limit();
        this.location = Location.of(failure.position());
        this.explanation = Explanation.of(failure.diagnosis());
    }

    /** Runs work on users' input within the limits, and gives its failures their public form. */
    static <T> T guard(Supplier<T> work) {
        return translated(() -> Budget.run(work));
    }

    /** The same for work that a chart decides the size of, and that writes no file. Its time and memory are limited too. */
    static <T> T guard(LimitSettings limits, Supplier<T> work) {
        return translated(() -> Budget.limited(limits, work));
    }

    private static <T> T translated(Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure e) {
            throw new ChartException(e);
        } catch (GoError | LimitExceeded e) {
            throw new ChartException(String.valueOf(e.getMessage()), null, e);
        }
    }

    /** {@code TIMEOUT} if the work passed its time limit, and {@code UNAVAILABLE} if other renders had taken the memory that it needed. */
    @Override
    public Kind kind() {
        return limit == LimitExceeded.Kind.TIME
                ? Kind.TIMEOUT
                : limit == LimitExceeded.Kind.BUSY ? Kind.UNAVAILABLE : super.kind();
    }

    /** Where the fault is, if it is in a file. */
    public Optional<Location> location() {
        return Optional.ofNullable(location);
    }

    /** What to show after the message, if the fault is in a template. */
    public Optional<Explanation> explanation() {
        return Optional.ofNullable(explanation);
    }
}
