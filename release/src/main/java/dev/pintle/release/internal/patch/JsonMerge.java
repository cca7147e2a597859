package dev.pintle.release.internal.patch;

import dev.pintle.net.internal.json.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** JSON merge patches (RFC 7386), for kinds whose lists the server can only replace. */
final class JsonMerge {
    private JsonMerge() {}

    /** The patch that turns one object into the other. */
    static Tree twoWay(Tree original, Tree modified) {
        Map<String, @Nullable Object> patch = new LinkedHashMap<>();
        for (String name : modified.fields().keySet()) {
            Tree before = original.at(name);
            Tree after = modified.at(name);
            if (Values.isObject(before) && Values.isObject(after)) {
                putUnlessEmpty(patch, name, twoWay(before, after));
            } else if (!original.fields().containsKey(name) || !Values.same(before, after)) {
                patch.put(name, after.value());
            }
        }
        original.fields().keySet().stream()
                .filter(name -> !modified.fields().containsKey(name))
                .forEach(name -> patch.put(name, null));
        return new Tree(patch);
    }

    /** Removes what the manifest dropped, and sets what any of the object's possible states has differently. */
    static Tree threeWay(Tree original, Tree modified, List<Tree> states) {
        Tree removals = keep(twoWay(original, modified), value -> !value.isPresent());
        return states.stream()
                .map(state -> Values.withoutNullFields(keep(twoWay(state, modified), Tree::isPresent)))
                .reduce(removals, Values::overlay);
    }

    /** Filters the leaves of a patch. An empty object is a leaf, but one that the filter empties goes too. */
    private static Tree keep(Tree patch, Predicate<Tree> wanted) {
        Map<String, @Nullable Object> kept = new LinkedHashMap<>();
        for (String name : patch.fields().keySet()) {
            Tree field = patch.at(name);
            if (!field.fields().isEmpty()) {
                putUnlessEmpty(kept, name, keep(field, wanted));
            } else if (wanted.test(field)) {
                kept.put(name, field.value());
            }
        }
        return new Tree(kept);
    }

    private static void putUnlessEmpty(Map<String, @Nullable Object> patch, String name, Tree object) {
        if (!object.fields().isEmpty()) {
            patch.put(name, object.value());
        }
    }
}
