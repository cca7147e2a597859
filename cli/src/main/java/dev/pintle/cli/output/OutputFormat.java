package dev.pintle.cli.output;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.Invocation;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@code --output} chooses. */
public enum OutputFormat {
    TABLE,
    JSON,
    YAML;

    public static final Flag FLAG = Flag.text("output", "The format; a table by default")
            .withLetter("o")
            .oneOf("table", "json", "yaml");

    public static OutputFormat of(Arguments arguments) {
        return valueOf(arguments.last(FLAG).orElse("table").toUpperCase(Locale.ROOT));
    }

    /** Asks only for what this format needs. */
    public void print(Invocation invocation, Supplier<? extends @Nullable Object> data, Supplier<String> table)
            throws IOException {
        invocation.print(
                switch (this) {
                    case TABLE -> table.get();
                    case JSON -> Formats.json(data.get()) + "\n";
                    case YAML -> Formats.yaml(data.get());
                });
    }
}
