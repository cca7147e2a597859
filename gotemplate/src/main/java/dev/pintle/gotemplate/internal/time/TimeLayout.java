package dev.pintle.gotemplate.internal.time;

import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.CheckedText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits one of Go's layouts, which spell out how 2 January 2006 at 15:04:05 would look. */
final class TimeLayout {
    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final List<String> WEEKDAYS =
            List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");

    private static final Pattern ELEMENT =
            Pattern.compile("January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|0[1-6]|002|15|2006|_2(?!006)|__2|[1-5]|PM|pm"
                    + "|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0++|9++)(?![0-9])");

    /** Literal text, then the element after it, which is empty at the end of the layout. */
    record Chunk(String literal, String element) {}

    /** Each row of a repository's index has a time in this layout. */
    private static final List<Chunk> RFC_3339 = List.copyOf(split(GoTime.RFC_3339));

    private TimeLayout() {}

    static List<Chunk> chunks(String layout) {
        return layout.equals(GoTime.RFC_3339) ? RFC_3339 : split(layout);
    }

    private static List<Chunk> split(String layout) {
        List<Chunk> chunks = new ArrayList<>();
        int start = 0;
        for (Matcher element = ELEMENT.matcher(CheckedText.of(layout)); element.find(); start = element.end()) {
            Memory.need((double) chunks.size() * Memory.PER_MAP);
            chunks.add(new Chunk(layout.substring(start, element.start()), element.group()));
        }
        chunks.add(new Chunk(layout.substring(start), ""));
        return chunks;
    }

    static boolean isFraction(String element) {
        return element.startsWith(".") || element.startsWith(",");
    }
}
