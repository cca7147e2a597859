package dev.pintle.testing.internal.validate;

import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads parts of decoded YAML. What is missing or of another type reads as empty. */
final class Trees {
    private Trees() {}

    static @Nullable Object at(@Nullable Object tree, String... keys) {
        Object found = tree;
        for (String key : keys) {
            found = found instanceof Dict map ? map.get(key) : null;
        }
        return found;
    }

    static String text(@Nullable Object tree, String... keys) {
        return at(tree, keys) instanceof String text ? text : "";
    }

    static boolean isTrue(@Nullable Object tree, String... keys) {
        return at(tree, keys) instanceof Boolean flag && flag;
    }

    static Dict map(@Nullable Object tree, String... keys) {
        return at(tree, keys) instanceof Dict map ? map : new Dict();
    }

    static List<? extends @Nullable Object> items(@Nullable Object tree, String... keys) {
        return at(tree, keys) instanceof Slice list ? list.items() : List.of();
    }
}
