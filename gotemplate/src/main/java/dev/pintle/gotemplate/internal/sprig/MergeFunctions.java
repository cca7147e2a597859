package dev.pintle.gotemplate.internal.sprig;

import static dev.pintle.gotemplate.internal.function.Param.DICT;
import static java.util.Objects.requireNonNull;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.function.FunctionTable;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.GoType;
import dev.pintle.gotemplate.internal.value.GoValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code merge} and {@code mergeOverwrite}. Both change their first argument, and share with it whatever they take
 * from the others.
 */
final class MergeFunctions {
    private MergeFunctions() {}

    static void register(FunctionTable table) {
        table.variadic("merge", DICT, DICT, (target, sources) -> mergeAll(target, sources, false));
        table.variadic("mergeOverwrite", DICT, DICT, (target, sources) -> mergeAll(target, sources, true));
        Sprig.mustForms(table, "merge", "mergeOverwrite");
    }

    private static Dict mergeAll(Dict first, List<Dict> sources, boolean overwrite) {
        Dict target = first;
        for (Dict source : sources) {
            target = target.isNil() && !source.isNil() ? new Dict() : target;
            merge(target, source, overwrite, 0);
        }
        return target;
    }

    private static void merge(Dict target, Dict source, boolean overwrite, int depth) {
        Budget.checkNesting(depth);
        Budget.checkInterrupt();
        for (String key : source.keys()) {
            Dict.Entry offered = requireNonNull(source.entry(key));
            Object present = target.get(key);
            if (offered.value() instanceof Dict inner && present instanceof Dict innerTarget && !innerTarget.isNil()) {
                merge(innerTarget, inner, overwrite, depth + 1);
            }
            if (replaces(offered.value(), present, overwrite)) {
                if (target.type().element() != GoType.ANY
                        && target.type().element() != source.type().element()) {
                    throw new GoError("cannot merge a " + source.type() + " into a " + target.type());
                }
                target.putEntry(key, offered);
            }
        }
    }

    /** Without overwriting, an empty value (false, 0 and "" too) counts as missing, and a nil is never taken. */
    private static boolean replaces(@Nullable Object offered, @Nullable Object present, boolean overwrite) {
        if (offered == null) {
            return overwrite;
        } else if (!GoValues.isTrue(present)) {
            return true;
        }
        return overwrite && !(offered instanceof Dict && present instanceof Dict);
    }
}
