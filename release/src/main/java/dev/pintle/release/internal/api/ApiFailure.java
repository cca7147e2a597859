package dev.pintle.release.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The server's refusal, in its own words. */
public final class ApiFailure extends OperationFailure {
    /** The status of a request that got no answer. */
    public static final int NO_ANSWER = 0;

    public static final int FORBIDDEN = 403;
    public static final int NOT_FOUND = 404;
    public static final int CONFLICT = 409;
    public static final int GONE = 410;

    private static final int MAX_QUOTED = 300;

    private static final String PATH = "((?:[\\w./-]|\\[[^]\\n]*+])++)";

    /** Server-side apply and the JSON decoder name a field only in words. Validation lists it among the causes. */
    private static final List<String> FIELD_IN_WORDS = List.of(
            "(?<=\\s)(?=\\.)" + PATH + ": (?:field not declared|expected |duplicate entries)",
            "unknown field \"" + PATH + "\"",
            "into Go struct field \\w*+" + PATH + " of type");

    private final int status;
    private final transient JsonValue body;

    private ApiFailure(String message, int status, JsonValue body, @Nullable Throwable cause) {
        super(message, cause);
        this.status = status;
        this.body = body;
    }

    /** From a {@code Status} object. */
    public static ApiFailure of(JsonValue status) {
        return new ApiFailure(status.text("message"), (int) status.at("code").numberOr(500), status, null);
    }

    static ApiFailure unanswered(String message, IOException cause) {
        return new ApiFailure(message, NO_ANSWER, JsonValue.MISSING, cause);
    }

    /** A proxy on the way may answer with any text. */
    static ApiFailure of(int status, byte[] answer) {
        JsonValue body = statusIn(answer);
        String text = new String(answer, UTF_8).strip();
        String message = status == 401
                ? "the server has asked for the client to provide credentials"
                : body.text("message").isEmpty()
                        ? "the server answered with status " + status
                                + (text.isEmpty() ? "" : ": " + text.substring(0, Math.min(text.length(), MAX_QUOTED)))
                        : body.text("message");
        return new ApiFailure(message, status, body, null);
    }

    private static JsonValue statusIn(byte[] answer) {
        try {
            return Json.read(answer);
        } catch (OperationFailure notJson) {
            return JsonValue.MISSING;
        }
    }

    /** The server's refusal at the root of a failure, if there is one. */
    public static Optional<ApiFailure> behind(@Nullable Throwable failure) {
        return failure instanceof ApiFailure refusal
                ? Optional.of(refusal)
                : failure == null ? Optional.empty() : behind(failure.getCause());
    }

    /** Whether, at the root of the failure, the server gave no answer or would not let the user in. */
    public static boolean meansUnreachable(Throwable failure) {
        return behind(failure)
                .filter(refusal -> refusal.status == NO_ANSWER || refusal.status == 401)
                .isPresent();
    }

    /** For a request that every API server knows: an answer in another form then comes from something else. */
    public ApiFailure asUnansweredIfForeign() {
        return body.text("kind").equals("Status") ? this : new ApiFailure(getMessage(), NO_ANSWER, body, null);
    }

    /** Whether a server-side apply would have changed a field that another manager owns. */
    public boolean isFieldConflict() {
        return body.items("details", "causes").stream()
                .anyMatch(cause -> cause.text("reason").equals("FieldManagerConflict"));
    }

    /** Whether a server-side apply was given two items with one key. The server says that only in words. */
    public boolean isAboutRepeatedItems() {
        return getMessage().contains("duplicate entries for key");
    }

    /** The paths of the fields that the server has found fault with. */
    public List<String> fields() {
        return Stream.concat(
                        body.items("details", "causes").stream()
                                .filter(cause -> cause.text("reason").startsWith("FieldValue"))
                                .map(cause -> cause.text("field")),
                        FIELD_IN_WORDS.stream()
                                .flatMap(words -> Pattern.compile(words)
                                        .matcher(getMessage())
                                        .results())
                                .map(match -> match.group(1)))
                .distinct()
                .toList();
    }

    public int status() {
        return status;
    }

    /** Whether the same request may well succeed later. */
    public boolean isTransient() {
        return status == NO_ANSWER || status == 429 || status >= 500;
    }

    JsonValue body() {
        return body;
    }
}
