package dev.pintle.plugin;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.repository.RepositoryException;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A plugin that cannot be found, installed or run. The message keeps the phrases of Helm's. */
public class PluginException extends RepositoryException {
    PluginException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Runs the work, and turns its internal failures into this exception. */
    static <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (OperationFailure e) {
            throw new PluginException(e.getMessage(), e);
        } catch (Failure | GoError | LimitExceeded e) {
            throw new PluginException(GoString.text(String.valueOf(e.getMessage())), e);
        }
    }
}
