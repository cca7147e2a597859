package dev.pintle.release.internal.preflight;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.release.internal.api.ApiFailure;
import dev.pintle.release.internal.api.QuotedValues;
import dev.pintle.release.internal.api.ResourceType;
import dev.pintle.release.internal.patch.FieldManagers;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the server's refusal of a dry run as problems that the real write is sure to meet too. */
final class Refusals {
    /** Validation has no code for a field that cannot change, and many words. */
    private static final Pattern IMMUTABLE = Pattern.compile(
            "(?i)immutable|(can ?not|may not) (be )?(change|update)|updates to .* are forbidden|can not be less than");

    /** What follows lists the parts of a field that may change. */
    private static final Pattern EXCEPTIONS = Pattern.compile("(?:other than|except) ([^\\n]*)");

    private static final Pattern UNDECODABLE = Pattern.compile(
            "failed to create typed patch object|cannot be handled as|strict decoding error|cannot unmarshal");

    private Refusals() {}

    /**
     * None if the refusal may not hold for the real write.
     *
     * @param changes what the write would change, by which a field that cannot is named more closely than the server does
     */
    static List<Problem> problemsIn(OperationFailure failure, ResourceType type, List<FieldChange> changes) {
        ApiFailure refusal = ApiFailure.behind(failure).orElse(null);
        if (refusal == null) {
            return List.of(new Problem(Problem.Kind.INVALID, "", "", failure.getMessage()));
        } else if (refusal.isFromAdmission()) {
            return List.of();
        } else if (refusal.isFieldConflict()) {
            return refusal.causes().stream()
                    .filter(cause -> !cause.isConflictWith(FieldManagers.HELM))
                    .map(cause -> problem(
                            Problem.Kind.CONFLICT,
                            cause.field(),
                            cause.manager().orElse("another manager")))
                    .toList();
        } else if (isAboutDecoding(failure)) {
            return ofDecoding(refusal);
        } else if (isAboutStorageClass(failure)) {
            String size = "spec.resources.requests.storage";
            return List.of(problem(Problem.Kind.INVALID, size, "the claim's StorageClass does not let it grow"));
        }
        return refusal.status() != ApiFailure.INVALID
                ? List.of()
                : refusal.causes().stream()
                        .filter(cause -> !isAboutAllocation(cause))
                        .flatMap(cause -> ofValidation(cause, QuotedValues.cutFrom(cause, type), changes))
                        .distinct()
                        .toList();
    }

    static boolean isAboutDecoding(OperationFailure failure) {
        return UNDECODABLE.matcher(failure.getMessage()).find();
    }

    /** The server forbids this as it would a user without the right, though it is the claim that cannot change. */
    static boolean isAboutStorageClass(OperationFailure failure) {
        return failure.getMessage().contains("only dynamically provisioned pvc can be resized");
    }

    /** A port or an address that is taken now may be given up by another Service of the same run. */
    private static boolean isAboutAllocation(ApiFailure.Cause cause) {
        return cause.message().contains("already allocated");
    }

    private static List<Problem> ofDecoding(ApiFailure refusal) {
        List<String> fields = refusal.fields().stream()
                .filter(field -> !field.equals("patch"))
                .toList();
        if (fields.isEmpty()) {
            return List.of(problem(Problem.Kind.INVALID, "", "a value has the wrong type or form"));
        }
        return fields.stream()
                .map(field -> ofUndecodable(field, refusal.getMessage()))
                .toList();
    }

    /** The server's words are left out, since they quote the value. */
    private static Problem ofUndecodable(String field, String message) {
        if (message.contains(field + ": field not declared") || message.contains("unknown field \"" + field + "\"")) {
            return problem(Problem.Kind.UNKNOWN, field, "");
        }
        Matcher detail = Pattern.compile(Pattern.quote(field)
                        + "(?:: (expected \\w+|duplicate entries for key \\[[^]]*])| of type (\\S+))")
                .matcher(message);
        return problem(
                Problem.Kind.INVALID,
                field,
                !detail.find()
                        ? "has the wrong type"
                        : requireNonNullElse(detail.group(1), "expected " + detail.group(2)));
    }

    private static Stream<Problem> ofValidation(ApiFailure.Cause cause, String words, List<FieldChange> changes) {

        if (!IMMUTABLE.matcher(words).find()) {
            return Stream.of(problem(Problem.Kind.INVALID, cause.field(), words));
        }
        List<String> mutable = EXCEPTIONS
                .matcher(words)
                .results()
                .flatMap(match -> Stream.of(match.group(1).split("[^\\w.*\\[\\]]+", -1)))
                .toList();
        List<Problem> changed = changes.stream()
                .filter(change -> change.isWithin(cause.field()))
                .filter(change -> mutable.stream()
                        .noneMatch(part -> change.isWithin(part) || change.isWithin(cause.field() + "." + part)))
                .map(change -> new Problem(Problem.Kind.IMMUTABLE, change.path(), change.locator(), ""))
                .toList();
        return changed.isEmpty() ? Stream.of(problem(Problem.Kind.IMMUTABLE, cause.field(), "")) : changed.stream();
    }

    /** Turns the server's {@code .spec.containers[name="web"]} into {@code spec.containers[web]}. */
    private static Problem problem(Problem.Kind kind, String field, String detail) {
        return new Problem(
                kind,
                field.replaceFirst("^\\.", "").replaceAll("\\[\\w+=\"?([^\",\\]]*+)[^]]*+]", "[$1]"),
                field,
                detail);
    }
}
