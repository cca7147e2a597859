package dev.pintle.release.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.FailureKind;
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

    public static final int BAD_REQUEST = 400;
    public static final int FORBIDDEN = 403;
    public static final int NOT_FOUND = 404;
    public static final int CONFLICT = 409;
    public static final int GONE = 410;
    public static final int INVALID = 422;

    /** One fault that the server has found with an object, such as {@code spec.selector} and {@code field is immutable}. */
    public record Cause(String field, String message) {
        private static final Pattern MANAGER = Pattern.compile("^conflict with \"(.*?)\"( with subresource)?");

        /** For a field conflict, who else has set the field. */
        public Optional<String> manager() {
            return MANAGER.matcher(message).results().findFirst().map(match -> match.group(1));
        }

        /** Whether the conflict is with what this manager has written to the object itself, and not to its scale or status. */
        public boolean isConflictWith(String name) {
            return MANAGER.matcher(message)
                    .results()
                    .anyMatch(match -> match.group(1).equals(name) && match.group(2) == null);
        }
    }

    private static final int MAX_QUOTED = 300;

    private static final String PATH = "((?:[\\w./-]|\\[[^]\\n]*+])++)";

    /** Server-side apply and the JSON decoder name a field only in words. Validation lists it among the causes. */
    private static final List<String> FIELD_IN_WORDS = List.of(
            "(?<=\\s)(?=\\.)" + PATH + ": (?:field not declared|expected |duplicate entries)",
            "unknown field \"" + PATH + "\"",
            "into Go struct field \\w*+" + PATH + " of type");

    /** A quota, Pod Security and other admission plugins answer 403 too. Only authorisation names the user. */
    private static final Pattern FORBIDDEN_TO_ALL = Pattern.compile("is forbidden: (?![Uu]ser \")");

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
        if (status == NO_ANSWER || body.text("kind").equals("Status")) {
            return this;
        }
        // A gateway's refusal of the user keeps its kind. Its other statuses say nothing about the cluster.
        return new ApiFailure(getMessage(), NO_ANSWER, body, status == 401 || status == FORBIDDEN ? this : null);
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

    /** Whether a webhook or an admission policy has refused the request, or could not be asked. The server says that only in words. */
    public boolean isFromAdmission() {
        return Stream.of("admission webhook \"", "failed calling webhook", "AdmissionPolicy '")
                .anyMatch(getMessage()::contains);
    }

    public List<Cause> causes() {
        return body.items("details", "causes").stream()
                .map(cause -> new Cause(cause.text("field"), cause.text("message")))
                .toList();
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

    @Override
    public FailureKind failureKind() {
        if (status == NO_ANSWER) {
            return super.failureKind().or(FailureKind.UNAVAILABLE);
        } else if (isFromAdmission()) {
            return getMessage().contains("failed calling webhook") ? FailureKind.UNAVAILABLE : FailureKind.REJECTED;
        } else if (status == FORBIDDEN && getMessage().contains("User \"system:anonymous\"")) {
            return FailureKind.NO_CREDENTIALS;
        }
        boolean isRejection =
                status == FORBIDDEN ? FORBIDDEN_TO_ALL.matcher(getMessage()).find() : Retries.isFaultOfTheRequest(this);
        return isRejection ? FailureKind.REJECTED : FailureKind.ofStatus(status);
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
