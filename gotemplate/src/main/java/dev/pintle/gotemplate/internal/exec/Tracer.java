package dev.pintle.gotemplate.internal.exec;

import dev.pintle.gotemplate.internal.syntax.Expression;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.syntax.Statement;
import dev.pintle.gotemplate.internal.syntax.Template;
import dev.pintle.gotemplate.internal.value.Dict;
import org.jspecify.annotations.Nullable;

/** Watches a render. An interpreter without one pays only a null check. */
public interface Tracer {
    /** A template begins an output of its own: a file, or the string that a function such as {@code include} returns. */
    default void started(Template template) {}

    default void finished() {}

    /** The text or action at this offset of the source added to the innermost output. */
    default void wrote(Source source, int offset, String text) {}

    /** As {@link #wrote}, for a tracer that tells actions from text. */
    default void printed(Source source, Expression.Pipeline action, String text) {
        wrote(source, action.start(), text);
    }

    /** A {@code template} action begins. What it runs adds to the same output, until {@link #returned}. */
    default void invoked(Source source, int offset) {}

    default void returned() {}

    /** A statement is about to run. */
    default void reached(Source source, Statement statement) {}

    /** An {@code if}, {@code with} or {@code range} has its value. Taken means that its body runs. */
    default void branched(Source source, Expression.Pipeline test, boolean isTaken) {}

    /** A function is about to get these arguments. A loop counts as the function {@code range}, and an action's output as {@code print}. */
    default void passed(String function, @Nullable Object... arguments) {}

    /** A result that spares the call of the function at this offset of the source. Null lets the function run. */
    default @Nullable Object resultInPlaceOf(Source source, int offset, String function) {
        return null;
    }

    /** A function that is named at this offset of the source has returned. */
    default void called(Source source, int offset, String function, @Nullable Object result) {}

    /** A field expression looked up a key, which may be missing. */
    default void read(Dict map, String key) {}
}
