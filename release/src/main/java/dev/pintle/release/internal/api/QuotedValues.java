package dev.pintle.release.internal.api;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts from the server's words the values that they quote, where those may be secret: whole objects, and all of a Secret's. */
public final class QuotedValues {
    private static final String CUT = "Invalid value: ";

    /** A map, a list or a Go struct, which may be a whole pod template. */
    private static final Pattern STRUCTURE = Pattern.compile("(?s)^Invalid value: [^\\s\"]*[{\\[].*[}\\]]: ");

    /** A patch that cannot be decoded is quoted whole, as a text. */
    private static final Pattern DOCUMENT = Pattern.compile("(?s)^Invalid value: \"(?:\\{|map\\[).*[}\\]]\": ");

    private static final Pattern TEXT = Pattern.compile("(?s)^Invalid value: \".*\": ");

    /** Server-side apply quotes a value of the wrong type up to the end of the line. */
    private static final Pattern MISTYPED = Pattern.compile(", got &[^\\n]*");

    private QuotedValues() {}

    /** The message of a failed write of an object of this type. */
    public static String cutFrom(OperationFailure failure, ResourceType type) {
        String message = failure.getMessage();
        for (ApiFailure.Cause cause :
                ApiFailure.behind(failure).map(ApiFailure::causes).orElse(List.of())) {
            String words = cutFrom(cause, type);
            if (!words.equals(cause.message())) {
                message = message.replace(cause.message(), CUT + words);
            }
        }
        return MISTYPED.matcher(message).replaceAll("");
    }

    public static String cutFrom(ApiFailure.Cause cause, ResourceType type) {
        boolean isContent = type.isSecret() && !cause.field().startsWith("metadata");
        return Stream.of(STRUCTURE, isContent ? TEXT : DOCUMENT)
                .map(quote -> quote.matcher(cause.message()))
                .filter(Matcher::lookingAt)
                .findFirst()
                .map(quote -> cause.message().substring(quote.end()))
                .orElse(cause.message());
    }
}
