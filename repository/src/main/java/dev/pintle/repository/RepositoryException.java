package dev.pintle.repository;

import dev.pintle.chart.PintleException;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A repository, a registry or a dependency that cannot be used. The message keeps the phrases of Helm's. */
public class RepositoryException extends PintleException {
    protected RepositoryException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Gives failures their public form. */
    static <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (OperationFailure e) {
            throw new RepositoryException(e.getMessage(), e);
        } catch (Failure e) {
            throw new RepositoryException(
                    GoString.text(e.getMessage())
                            + (e.position() == null
                                    ? ""
                                    : "\n  in " + GoString.text(e.position().file()) + ":"
                                            + e.position().line()),
                    e);
        } catch (GoError | LimitExceeded e) {
            throw new RepositoryException(GoString.text(String.valueOf(e.getMessage())), e);
        }
    }
}
