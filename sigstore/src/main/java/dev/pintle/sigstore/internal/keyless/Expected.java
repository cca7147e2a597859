package dev.pintle.sigstore.internal.keyless;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.pintle.sigstore.internal.format.Texts;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.function.Predicate;

/** What an identity or an issuer has to be. */
public final class Expected {
    private final String description;
    private final Predicate<String> test;

    private Expected(String description, Predicate<String> test) {
        this.description = description;
        this.test = test;
    }

    public static Expected exactly(String text) {
        Check.require(!text.isEmpty(), "an identity or issuer cannot be empty");
        return new Expected("\"" + text + "\"", text::equals);
    }

    /** As in cosign, a match anywhere in the text counts. */
    public static Expected matching(String regexp) {
        Check.require(!regexp.isEmpty(), "the regular expression for an identity or issuer cannot be empty");
        try {
            Pattern pattern = Pattern.compile(regexp);
            return new Expected(
                    "a match for \"" + regexp + "\"",
                    text -> pattern.matcher(text).find());
        } catch (PatternSyntaxException e) {
            throw new OperationFailure("invalid regular expression \"" + regexp + "\": " + e.getDescription(), e);
        }
    }

    void require(String what, String actual) {
        Check.require(
                test.test(actual),
                "wrong " + what + ": the certificate has \"" + Texts.printable(actual) + "\", not " + description);
    }
}
