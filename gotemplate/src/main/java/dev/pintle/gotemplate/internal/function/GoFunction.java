package dev.pintle.gotemplate.internal.function;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared function or method.
 *
 * @param params for a method, the receiver comes first
 * @param rest the type of any further arguments
 */
public record GoFunction(
        String name, List<Param<?>> params, @Nullable Param<?> rest, Body body) {
    /** Gets arguments that already fit the parameters. */
    @FunctionalInterface
    public interface Body {
        @Nullable
        Object call(Host host, @Nullable Object[] args);
    }

    public Param<?> param(int index) {
        return index < params.size() ? params.get(index) : requireNonNull(rest);
    }
}
