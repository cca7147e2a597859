package dev.pintle.chart;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import org.jspecify.annotations.Nullable;

/**
 * A place in a file, or the flag or map that gave a value.
 *
 * @param file a path as it was given, a template's name such as {@code shop/templates/service.yaml}, or a flag and its
 *     key such as {@code --set image.tag}
 * @param line counted from 1; 0 for a flag or a map
 * @param column in bytes, counted from 1; 0 for a flag or a map
 */
public record Location(String file, int line, int column) {
    static @Nullable Location of(@Nullable Position position) {
        return position == null
                ? null
                : new Location(
                        GoString.text(position.file()), position.line(), position.isInFile() ? position.column() : 0);
    }

    /** Such as {@code prod.yaml:3}. */
    public String withoutColumn() {
        return line > 0 ? file + ":" + line : file;
    }

    @Override
    public String toString() {
        return line > 0 ? withoutColumn() + ":" + column : file;
    }
}
