package dev.pintle.chart;

import dev.pintle.chart.internal.advice.Advice;
import dev.pintle.chart.internal.masking.RenderSecrets;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something suspect that did not stop the work. */
public final class Warning implements Event {
    /** What it is about. Later versions may add more. */
    public enum Kind {
        /** The user set a key that the chart neither declares nor can read. */
        UNUSED_KEY,
        /** A map in a user's file has a key twice. */
        DUPLICATE_KEY,
        /** A number or a boolean in a user's file reaches the output in another spelling. */
        CHANGED_SCALAR,
        /** From lint: two subcharts define one name differently. */
        CLASHING_DEFINITION,
        /** From lint: a dependency's condition never resolves. */
        DEAD_CONDITION,
        /** From lint: an alias has no effect, because the subchart's version is out of range. */
        IGNORED_ALIAS,
        /** From lint: a random function, the time or {@code lookup} makes the output differ from run to run. */
        UNSTEADY_OUTPUT,
        /** What Helm warns of too. */
        OTHER,
        /** From a strict check of the values: it could not tell whether some of them are mistakes. */
        UNCHECKED_VALUES;

        /** The name by which users silence it, such as {@code unused-key}. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /**
         * The kind of advice with this {@link #label}. {@link #OTHER} is no advice, and cannot be silenced.
         *
         * @throws ChartException if there is none
         */
        public static Kind ofAdvice(String label) {
            List<Kind> advice =
                    Stream.of(values()).filter(kind -> kind != OTHER).toList();
            return ChartException.guard(() -> advice.stream()
                    .filter(kind -> kind.label().equals(label))
                    .findFirst()
                    .orElseThrow(() ->
                            new Failure("no kind of advice is named \"" + GoString.of(label) + "\"; the kinds are "
                                    + advice.stream().map(Kind::label).collect(Collectors.joining(", ")))));
        }
    }

    private final Kind kind;
    private final String message;
    private final @Nullable Location location;

    private Warning(Kind kind, String goMessage, @Nullable Position position) {
        this.kind = kind;
        this.message = GoString.text(goMessage);
        this.location = Location.of(position);
    }

    private Warning(Warning other, String message) {
        this.kind = other.kind;
        this.message = message;
        this.location = other.location;
    }

    static Warning of(Advice advice) {
        return new Warning(Kind.valueOf(advice.kind().name()), advice.message(), advice.position());
    }

    /** Passes each warning on once, since values are merged in several passes. */
    static Warnings sink(Consumer<Warning> listener) {
        Set<String> seen = new HashSet<>();
        return (message, position) -> {
            Warning warning = new Warning(Kind.OTHER, message, position);
            if (seen.add(warning.toString())) {
                listener.accept(warning);
            }
        };
    }

    /** A listener that masks each warning before it passes it on. */
    static Consumer<Warning> masking(RenderSecrets secrets, Consumer<Warning> listener) {
        return warning ->
                listener.accept(new Warning(warning, GoString.text(secrets.mask(GoString.of(warning.message)))));
    }

    public Kind kind() {
        return kind;
    }

    public String message() {
        return message;
    }

    public Optional<Location> location() {
        return Optional.ofNullable(location);
    }

    @Override
    public String toString() {
        return location == null ? message : location.withoutColumn() + ": " + message;
    }
}
