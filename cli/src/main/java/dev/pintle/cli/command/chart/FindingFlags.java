package dev.pintle.cli.command.chart;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.testing.FindingFormat;
import java.util.Locale;
import java.util.Optional;

/** The {@code --output} of {@code lint} and {@code validate}. */
final class FindingFlags {
    private static final String TEXT = "text";

    static final Flag OUTPUT = Flag.text("output", "The format of the findings; text by default")
            .withLetter("o")
            .oneOf(TEXT, "json", "sarif", "github");

    private FindingFlags() {}

    /** Empty for text. */
    static Optional<FindingFormat> format(Arguments arguments) {
        String name = arguments.last(OUTPUT).orElse(TEXT);
        return name.equals(TEXT) ? Optional.empty() : Optional.of(FindingFormat.valueOf(name.toUpperCase(Locale.ROOT)));
    }
}
