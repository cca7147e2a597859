package dev.pintle.chart;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import org.jspecify.annotations.Nullable;

/**
 * A place in a file.
 *
 * @param file a path as it was given, or a template's name such as {@code shop/templates/service.yaml}
 * @param line counted from 1
 * @param column in bytes, counted from 1
 */
public record Location(String file, int line, int column) {
    static @Nullable Location of(@Nullable Position position) {
        return position == null
                ? null
                : new Location(GoString.text(position.file()), position.line(), position.column());
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
