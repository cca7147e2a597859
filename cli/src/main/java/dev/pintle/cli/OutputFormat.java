package dev.pintle.cli;

import dev.pintle.release.Formats;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@code --output} chooses. */
enum OutputFormat {
    TABLE,
    JSON,
    YAML;

    static final Flag FLAG = Flag.text("output", "The format; a table by default")
            .withLetter("o")
            .oneOf("table", "json", "yaml");

    static OutputFormat of(Arguments arguments) {
        return valueOf(arguments.last(FLAG).orElse("table").toUpperCase(Locale.ROOT));
    }

    /** Asks only for what this format needs. */
    void print(Invocation invocation, Supplier<? extends @Nullable Object> data, Supplier<String> table)
            throws IOException {
        invocation.print(
                switch (this) {
                    case TABLE -> table.get();
                    case JSON -> Formats.json(data.get()) + "\n";
                    case YAML -> Formats.yaml(data.get());
                });
    }
}
