package dev.pintle.chart.internal.manifest;

import dev.pintle.chart.internal.yaml.ExpandedSize;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Counts documents as the objects that they become. A release holds all of those at once, outside the limits of the render,
 * and through aliases they can take thousands of times the room of their text.
 */
public final class ParsedMemory {
    /** Where a release parts a text into objects. */
    private static final Pattern SEPARATOR = Pattern.compile("^---[^\\n]*", Pattern.MULTILINE | Pattern.UNIX_LINES);

    private ParsedMemory() {}

    /** Throws {@code LimitExceeded} if they pass a limit. */
    public static void keep(List<Document> documents) {
        for (Document document : documents) {
            keep(document.text());
            // A line break in a file's name ends the comment that a stored manifest has it in.
            if (document.source().chars().anyMatch(c -> c < ' ' || c > '~')) {
                keep(document.printed());
            }
        }
    }

    private static void keep(String text) {
        SEPARATOR.splitAsStream(text).forEach(part -> {
            try {
                Memory.keep((double) ExpandedSize.of(Yaml.readTyped(part, null)));
            } catch (GoError e) {
                // It becomes no object, and whoever needs it reports why.
            }
        });
    }
}
