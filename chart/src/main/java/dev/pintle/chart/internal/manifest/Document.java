package dev.pintle.chart.internal.manifest;

import java.util.List;

/**
 * One YAML document of the output.
 *
 * @param source the file that it came from, as {@code # Source:} shows it
 * @param events the hook events that it is for; empty for an ordinary manifest
 */
public record Document(String source, String text, String kind, String name, List<String> events) {
    /** A file that is printed whole and is not parsed. */
    public static Document verbatim(String source, String text) {
        return new Document(source, text, "", "", List.of());
    }

    public String printed() {
        return String.join("", pieces());
    }

    List<String> pieces() {
        return List.of("---\n# Source: ", source, "\n", text, "\n");
    }
}
