package dev.pintle.gotemplate.internal.value;

import dev.pintle.gotemplate.internal.text.Runes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable Go struct, or a pointer to one. Its methods are declared in a function table. */
public non-sealed interface Struct extends Typed {
    /** A field. One whose name starts in lower case shows in {@code %v} only. */
    record Field(String name, Object value, String jsonName) {
        public Field(String name, Object value) {
            this(name, value, name);
        }

        public boolean isExported() {
            return Runes.isUpper(name.charAt(0));
        }
    }

    /** A struct that is nothing but its fields. */
    record Plain(GoType type, List<Field> fields) implements Struct {}

    List<Field> fields();

    /** The result of a {@code String} method, which {@code %v} and {@code %s} use. */
    default @Nullable String string() {
        return null;
    }

    /** What an action prints. It differs from {@link #string} where only the struct's address has that method. */
    default @Nullable String printed() {
        return string();
    }

    /** The text that stands for the struct in JSON, YAML and TOML, in place of its fields. */
    default @Nullable String marshalled() {
        return null;
    }

    /** The result of a {@code GoString} method, which {@code %#v} uses. */
    default @Nullable String goSyntax() {
        return null;
    }

    default @Nullable Object field(String name) {
        for (Field field : fields()) {
            if (field.name().equals(name) && field.isExported()) {
                return field.value();
            }
        }
        return null;
    }
}
