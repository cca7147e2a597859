package dev.pintle.chart.internal.hint;

import dev.pintle.gotemplate.internal.exec.ExecutionError.Frame;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cures for {@code .Values} and its siblings where the dot is not the top of the chart. */
final class RootScopeHints {
    static final Set<String> BUILT_IN =
            Set.of("Values", "Release", "Chart", "Capabilities", "Files", "Template", "Subcharts");

    private RootScopeHints() {}

    static boolean applyTo(KeyChain keys) {
        return keys.taken() == 0
                && !keys.isComplete()
                && keys.base().length() < 2
                && BUILT_IN.contains(keys.names().get(0));
    }

    /** The cure for a chain of keys that starts from the wrong dot. The frames are innermost first. */
    static Optional<String> hint(KeyChain keys, List<Frame> frames) {
        String name = keys.names().get(0);
        String path = "." + String.join(".", keys.names());
        Object given = frames.get(0).variables().apply("$");
        if (has(given, name)) {
            return Optional.of("inside range and with, the dot is the current item: write $" + path);
        }
        Optional<String> holder = given instanceof Dict dict
                ? dict.sortedKeys().stream()
                        .filter(key -> key.matches("[A-Za-z_]\\w*") && has(dict.get(key), name))
                        .findFirst()
                : Optional.empty();
        return holder.map(key ->
                        "this template was given a dict with ." + name + " under " + key + ": write $." + key + path)
                .or(() -> wrongArgument(name, frames));
    }

    /** Names the call that passed the wrong dot. Callers that lacked the key themselves only handed the mistake on. */
    private static Optional<String> wrongArgument(String name, List<Frame> frames) {
        return frames.stream()
                .skip(1)
                .filter(caller -> has(caller.variables().apply("$"), name))
                .findFirst()
                .flatMap(caller -> KeyChain.of(caller.subject(), caller).map(argument -> {
                    Position at = caller.site().position();
                    String call = at.file().contains("/")
                            ? "the call at " + at.file() + ":" + at.line()
                            : "a call in the tpl string";
                    return call + " passes "
                            + (argument.text().equals(".") ? "the item of a range or with" : argument.text())
                            + ", which has no ." + name + ": pass " + (has(caller.dot(), name) ? "." : "$")
                            + " instead";
                }));
    }

    private static boolean has(@Nullable Object value, String name) {
        return value instanceof Dict dict && dict.has(name);
    }
}
