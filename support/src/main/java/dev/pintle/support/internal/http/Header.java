package dev.pintle.support.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.Base64;
import java.util.regex.Pattern;

/** A request header that is known to arrive as it is written. */
public record Header(String name, String value) {
    private static final Pattern TOKEN = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");

    /** An error never quotes the value. A line break would start another header, and a token with a letter outside ASCII is a damaged one. */
    public Header {
        if (!isToken(name)) {
            throw new OperationFailure("invalid header field name");
        }
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if ((c < ' ' && c != '\t') || c == 0x7F || (c > 0x7F && name.equals("Authorization"))) {
                throw new OperationFailure("invalid header field value for \"" + name + "\": it holds "
                        + (c > 0x7F ? "a character outside ASCII" : "a line break or another control character"));
            }
        }
    }

    /** Whether the text may be the name of a header or of a method. */
    public static boolean isToken(String text) {
        return TOKEN.matcher(text).matches();
    }

    public static Header bearer(String token) {
        return new Header("Authorization", "Bearer " + token);
    }

    public static Header basic(String name, String user, String password) {
        return new Header(name, "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    @Override
    public String toString() {
        return name;
    }
}
