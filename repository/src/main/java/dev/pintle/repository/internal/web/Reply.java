package dev.pintle.repository.internal.web;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;

/** The last answer to a {@link Call}. */
public final class Reply {
    private static final Map<Integer, String> REASONS = Map.of(
            400,
            "Bad Request",
            401,
            "Unauthorized",
            403,
            "Forbidden",
            404,
            "Not Found",
            429,
            "Too Many Requests",
            500,
            "Internal Server Error",
            502,
            "Bad Gateway",
            503,
            "Service Unavailable",
            504,
            "Gateway Timeout");

    private final URI asked;
    private final HttpResponse<byte[]> response;

    Reply(URI asked, HttpResponse<byte[]> response) {
        this.asked = asked;
        this.response = response;
    }

    /** Who answered, after any redirects. */
    public URI url() {
        return response.uri();
    }

    public int status() {
        return response.statusCode();
    }

    public boolean isSuccess() {
        return status() / 100 == 2;
    }

    public String reason() {
        return REASONS.getOrDefault(status(), "");
    }

    /** Empty if there is none. */
    public String header(String name) {
        return response.headers().firstValue(name).orElse("");
    }

    public List<String> headers(String name) {
        return response.headers().allValues(name);
    }

    public byte[] body() {
        return requireNonNullElse(response.body(), new byte[0]);
    }

    public Reply requireSuccess() {
        if (!isSuccess()) {
            throw new OperationFailure(
                    ("failed to fetch " + Urls.shown(asked) + " : " + status() + " " + reason()).strip());
        }
        return this;
    }
}
