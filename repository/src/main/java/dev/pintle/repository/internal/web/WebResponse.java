package dev.pintle.repository.internal.web;

import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** The last answer to a {@link WebRequest}. */
public final class WebResponse {

    private final URI asked;
    private final URI url;
    private final HttpResponse head;
    private final byte[] body;
    private final boolean isUserKnown;

    WebResponse(URI asked, URI url, HttpResponse head, byte[] body) {
        this(asked, url, head, body, false);
    }

    private WebResponse(URI asked, URI url, HttpResponse head, byte[] body, boolean isUserKnown) {
        this.isUserKnown = isUserKnown;
        this.asked = asked;
        this.url = url;
        this.head = head;
        this.body = body;
    }

    /** The URL that answered, after any redirects. */
    public URI url() {
        return url;
    }

    public int status() {
        return head.status();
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
        return head.header(name).stream().findFirst().orElse("");
    }

    public List<String> headers(String name) {
        return head.header(name);
    }

    Optional<String> redirect(String method) {
        return head.redirect(method);
    }

    public byte[] body() {
        return body;
    }

    /** The same answer, from a server that has accepted the user's login. Its 401 then means that the user lacks a right. */
    public WebResponse toKnownUser() {
        return new WebResponse(asked, url, head, body, true);
    }

    /** The failure that this answer's status stands for. */
    public OperationFailure refusal(String message) {
        return new RequestFailure(
                isUserKnown && status() == 401 ? FailureKind.NO_PERMISSION : FailureKind.ofStatus(status()),
                asked,
                message,
                null);
    }

    public WebResponse requireSuccess() {
        if (!isSuccess()) {
            throw refusal(("failed to fetch " + Urls.shown(asked) + " : " + status() + " " + reason()).strip());
        }
        return this;
    }
}
