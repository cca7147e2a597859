package dev.pintle.chart.internal.yaml.read;

import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A decoded value as Helm's YAML errors show it. Its commonest cause is an unquoted <code>{{ action }}</code>. */
final class GoSyntax {
    private GoSyntax() {}

    static String of(@Nullable Object value) {
        if (value instanceof Dict dict) {
            return dict.keys().stream()
                    .map(key -> of(key) + ":" + of(dict.get(key)))
                    .collect(Collectors.joining(", ", "map[interface {}]interface {}{", "}"));
        } else if (value instanceof Slice slice) {
            return slice.items().stream().map(GoSyntax::of).collect(Collectors.joining(", ", "[]interface {}{", "}"));
        }
        return value == null
                ? "interface {}(nil)"
                : value instanceof String text ? Quoting.quote(text) : Fmt.value(value);
    }
}
