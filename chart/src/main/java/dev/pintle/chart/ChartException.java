package dev.pintle.chart;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A chart, a template or values that cannot be used. The message keeps the phrases of Helm's. */
public class ChartException extends RuntimeException {
    private final transient @Nullable Location location;

    ChartException(String goMessage, @Nullable Position position, @Nullable Throwable cause) {
        super(GoString.text(goMessage), cause);
        this.location = Location.of(position);
    }

    /** Runs work on users' input within the limits, and gives its failures their public form. */
    static <T> T guard(Supplier<T> work) {
        try {
            return Budget.run(work);
        } catch (Failure e) {
            throw new ChartException(e.getMessage(), e.position(), e.getCause());
        } catch (LimitExceeded e) {
            throw new ChartException(e.getMessage(), null, e);
        }
    }

    /** Where the fault is, if it is in a file. */
    public Optional<Location> location() {
        return Optional.ofNullable(location);
    }
}
