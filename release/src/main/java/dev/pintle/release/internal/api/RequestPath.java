package dev.pintle.release.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.support.internal.report.OperationFailure;
import java.net.URLEncoder;

/** The path and query of a request. Whatever is added is escaped, so a name stays a name. */
public record RequestPath(String path, String query) {
    public static RequestPath of(String... segments) {
        RequestPath target = new RequestPath("", "");
        for (String segment : segments) {
            target = target.child(segment);
        }
        return target;
    }

    public RequestPath child(String segment) {
        // The server would decode these, or resolve them as a file path, and reach another object.
        if (segment.isEmpty()
                || segment.equals(".")
                || segment.equals("..")
                || segment.contains("/")
                || segment.contains("%")) {
            throw new OperationFailure("invalid resource name \"" + segment
                    + "\": it may not be empty, '.' or '..', or contain '/' or '%'");
        }
        return new RequestPath(path + "/" + escape(segment), query);
    }

    /** An empty value is left out. */
    public RequestPath with(String parameter, Object value) {
        String text = value.toString();
        return text.isEmpty()
                ? this
                : new RequestPath(path, query + (query.isEmpty() ? "?" : "&") + parameter + "=" + escape(text));
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    @Override
    public String toString() {
        return path + query;
    }
}
