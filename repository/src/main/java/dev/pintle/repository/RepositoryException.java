package dev.pintle.repository;

import dev.pintle.chart.PintleException;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.repository.internal.web.RequestFailure;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A repository, a registry or a dependency that cannot be used. The message keeps the phrases of Helm's. */
public class RepositoryException extends PintleException {
    private final FailureKind kind;
    private final @Nullable String url;

    protected RepositoryException(String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = FailureKind.of(cause);
        this.url = cause == null ? null : RequestFailure.urlBehind(cause).orElse(null);
    }

    @Override
    public Kind kind() {
        return kind == FailureKind.OTHER ? super.kind() : Kind.valueOf(kind.name());
    }

    /** The URL that was refused or gave no answer, without its login. Empty if the failure is not that of a request. */
    public Optional<String> url() {
        return Optional.ofNullable(url);
    }

    /** Runs the work, and turns its internal failures into this exception. */
    static <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (OperationFailure | Failure | GoError | LimitExceeded e) {
            throw new RepositoryException(describe(e), e);
        }
    }

    /** The message for a user. Those from {@code chart} and {@code gotemplate} are Go strings, and may have a position. */
    static String describe(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof OperationFailure || failure instanceof PintleException) {
            return message;
        }
        Position at = failure instanceof Failure ofChart ? ofChart.position() : null;
        return GoString.text(message) + (at == null ? "" : "\n  in " + GoString.text(at.file()) + ":" + at.line());
    }
}
