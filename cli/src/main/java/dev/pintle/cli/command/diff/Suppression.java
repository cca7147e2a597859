package dev.pintle.cli.command.diff;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.output.Formats;
import dev.pintle.release.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The kinds and the lines that the user wants hidden. */
final class Suppression {
    private final List<String> kinds;
    private final List<Pattern> lines;

    Suppression(Arguments arguments) {
        this.kinds = new ArrayList<>(arguments.all(DiffFlags.SUPPRESS));
        if (arguments.isOn(DiffFlags.SUPPRESS_SECRETS)) {
            kinds.add("Secret");
        }
        this.lines = arguments.all(DiffFlags.SUPPRESS_LINES).stream()
                .map(Suppression::pattern)
                .toList();
    }

    boolean hidesKind(String kind) {
        return kinds.stream().anyMatch(kind::equalsIgnoreCase);
    }

    boolean hidesLine(String line) {
        return lines.stream().anyMatch(pattern -> pattern.matcher(line).find());
    }

    /** Whether it hides a line of the field's old or new value, written as YAML at the field's depth. */
    boolean hidesField(Difference.Field field) {
        return !lines.isEmpty()
                && Stream.of(field.before(), field.after())
                        .filter(Objects::nonNull)
                        .flatMap(value -> linesOf(field.path(), value))
                        .anyMatch(this::hidesLine);
    }

    private static Stream<String> linesOf(List<Object> path, Object value) {
        Object last = path.get(path.size() - 1);
        String indent =
                "  ".repeat((int) path.stream().filter(String.class::isInstance).count() - 1);
        return Formats.yaml(last instanceof String key ? Map.of(key, value) : List.of(value))
                .lines()
                .map(line -> indent + line);
    }

    private static Pattern pattern(String expression) {
        try {
            return Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new CommandException(
                    "invalid argument \"" + expression + "\" for \"" + DiffFlags.SUPPRESS_LINES.spelling() + "\" flag: "
                            + e.getDescription(),
                    e);
        }
    }
}
