package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.function.Consumer;

/**
 * What every change to a release can be told. A request is immutable: each method returns a changed copy.
 *
 * @param <T> the request's own type
 */
public abstract sealed class Change<T extends Change<T>> implements Cloneable permits Rollout, Uninstall {
    /** Helm's default. */
    static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

    final String name;
    String description = "";
    boolean runsHooks = true;
    DryRun dryRun = DryRun.NONE;
    WaitStrategy waitStrategy = WaitStrategy.HOOK_ONLY;
    Duration timeout = DEFAULT_TIMEOUT;

    /** The failed revision that this change undoes, which must then still be the last; or zero. */
    int undoneRevision;

    Change(String name) {
        this.name = requireNonNull(name);
    }

    /** What the history says of the revision once the change has succeeded. */
    public T description(String text) {
        return with(copy -> copy.description = requireNonNull(text));
    }

    /** Whether hooks run. They do by default. */
    public T hooks(boolean run) {
        return with(copy -> copy.runsHooks = run);
    }

    public T dryRun(DryRun mode) {
        return with(copy -> copy.dryRun = requireNonNull(mode));
    }

    /** What to wait for. By default it is hooks only. */
    public T waitStrategy(WaitStrategy strategy) {
        return with(copy -> copy.waitStrategy = requireNonNull(strategy));
    }

    /** Waits until the objects are ready or, for an uninstall, gone. It sets {@link WaitStrategy#WATCHER} and the timeout. */
    public T waitUpTo(Duration time) {
        return waitStrategy(WaitStrategy.WATCHER).timeout(time);
    }

    /** For each hook and each wait by itself. Five minutes by default. */
    public T timeout(Duration time) {
        return with(copy -> copy.timeout = requireNonNull(time));
    }

    boolean isDryRun() {
        return dryRun != DryRun.NONE;
    }

    String descriptionOr(String standard) {
        return description.isEmpty() ? standard : description;
    }

    /** Takes over how the other change runs, for the change that stands in for it or undoes it. */
    void runLike(Change<?> other) {
        runsHooks = other.runsHooks;
        dryRun = other.dryRun;
        waitStrategy = other.waitStrategy();
        timeout = other.timeout;
    }

    WaitStrategy waitStrategy() {
        return waitStrategy;
    }

    @SuppressWarnings("unchecked") // Every subclass names itself as T.
    final T with(Consumer<T> edit) {
        try {
            T copy = (T) clone();
            edit.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
