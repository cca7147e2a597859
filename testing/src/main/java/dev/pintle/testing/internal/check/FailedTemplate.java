package dev.pintle.testing.internal.check;

import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.List;

/**
 * {@code failedTemplate}: the render fails, and with this message if one is given.
 *
 * @param message empty for any
 * @param pattern a regular expression or literal text in the message, or empty
 */
public record FailedTemplate(String message, String pattern) implements Check {
    /** For a render that has succeeded. */
    @Override
    public List<Mismatch> apply(Subject subject, boolean isNegated) {
        return isNegated ? List.of() : List.of(Mismatch.of("to fail", false, message + pattern, "No failed document"));
    }

    /** Whether a test with this assertion is ready for its render to fail. */
    public boolean allowsFailure(boolean isNegated) {
        return !isNegated || !(message + pattern).isEmpty();
    }

    /** For a render that has failed. Any of the error's spellings may match, and the first is shown. */
    public List<Mismatch> apply(List<String> spellings, boolean isNegated) {
        if (spellings.stream().anyMatch(this::matches) != isNegated) {
            return List.of();
        }
        String relation = !pattern.isEmpty() ? "to fail and match" : "to fail with";
        return List.of(new Mismatch(
                "",
                Mismatch.expecting(relation, isNegated),
                message + pattern,
                spellings.get(0),
                !isNegated && !message.isEmpty(),
                null));
    }

    private boolean matches(String error) {
        if (!message.isEmpty()) {
            return error.equals(message);
        }
        try {
            return error.contains(pattern) || Regexp.compile(pattern).isFoundIn(error);
        } catch (GoError onlyLiteralText) {
            return false;
        }
    }
}
