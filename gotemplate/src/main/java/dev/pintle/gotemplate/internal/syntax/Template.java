package dev.pintle.gotemplate.internal.syntax;

import dev.pintle.gotemplate.internal.text.GoString;
import java.util.List;

/** One named template: a whole file, or a {@code define} or {@code block} in it. Immutable. */
public record Template(String name, Source source, List<Statement> body) {
    /** Such a template never replaces another of its name. */
    public boolean isBlank() {
        for (Statement statement : body) {
            if (!(statement instanceof Statement.Text text)
                    || !GoString.trimSpace(text.text()).isEmpty()) {
                return false;
            }
        }
        return true;
    }
}
