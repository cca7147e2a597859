package dev.pintle.repository.internal.web;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.List;

/** The last answer to a {@link WebRequest}. */
public final class WebResponse {

    private final URI asked;
    private final HttpResponse<byte[]> response;

    WebResponse(URI asked, HttpResponse<byte[]> response) {
        this.asked = asked;
        this.response = response;
    }

    /** The URL that answered, after any redirects. */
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
        return switch (status()) {
            case 400 -> "Bad Request";
            case 401 -> "Unauthorized";
            case 403 -> "Forbidden";
            case 404 -> "Not Found";
            case 429 -> "Too Many Requests";
            case 500 -> "Internal Server Error";
            case 502 -> "Bad Gateway";
            case 503 -> "Service Unavailable";
            case 504 -> "Gateway Timeout";
            default -> "";
        };
    }

    /** The header's first value, or empty. */
    public String header(String name) {
        return response.headers().firstValue(name).orElse("");
    }

    public List<String> headers(String name) {
        return response.headers().allValues(name);
    }

    public byte[] body() {
        return requireNonNullElse(response.body(), new byte[0]);
    }

    public WebResponse requireSuccess() {
        if (!isSuccess()) {
            throw new OperationFailure(
                    ("failed to fetch " + Urls.shown(asked) + " : " + status() + " " + reason()).strip());
        }
        return this;
    }
}
