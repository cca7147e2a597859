package dev.pintle.repository.internal.web;

import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request that got no answer, or a refusal. */
public final class RequestFailure extends OperationFailure {
    private final String url;

    public RequestFailure(FailureKind kind, URI url, String message, @Nullable Throwable cause) {
        super(kind, message, cause);
        this.url = Urls.shown(url);
    }

    /** The URL of the first request behind a failure, as a message would show it. */
    public static Optional<String> urlBehind(Throwable failure) {
        return withAllReasons(failure)
                .filter(RequestFailure.class::isInstance)
                .map(request -> ((RequestFailure) request).url)
                .findFirst();
    }
}
