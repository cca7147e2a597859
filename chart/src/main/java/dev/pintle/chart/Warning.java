package dev.pintle.chart;

import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Something suspect that did not stop the work. */
public final class Warning {
    private final String message;
    private final @Nullable Location location;

    private Warning(String message, @Nullable Location location) {
        this.message = message;
        this.location = location;
    }

    /** Passes each warning on once, since values are merged in several passes. */
    static Warnings sink(Consumer<Warning> listener) {
        Set<String> seen = new HashSet<>();
        return (message, position) -> {
            Warning warning = new Warning(GoString.text(message), Location.of(position));
            if (seen.add(warning.toString())) {
                listener.accept(warning);
            }
        };
    }

    public String message() {
        return message;
    }

    public Optional<Location> location() {
        return Optional.ofNullable(location);
    }

    @Override
    public String toString() {
        return location == null ? message : location + ": " + message;
    }
}
