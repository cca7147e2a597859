package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.plan.ChangeOptions;
import dev.pintle.release.internal.wait.WaitOptions;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What every change to a release can be told. A request is immutable: each method returns a changed copy.
 *
 * @param <T> the request's own type
 */
public abstract sealed class Change<T extends Change<T>> permits Rollout, Uninstall {
    /** Helm's default. */
    static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

    final String name;
    String description = "";
    boolean runsHooks = true;
    DryRun dryRun = DryRun.NONE;
    WaitStrategy waitStrategy = WaitStrategy.HOOK_ONLY;
    Duration timeout = DEFAULT_TIMEOUT;
    Optional<Duration> deadline = Optional.empty();
    Consumer<? super ReleaseEvent> listener = event -> {};

    Change(String name) {
        this.name = requireNonNull(name);
    }

    Change(Change<?> other) {
        name = other.name;
        description = other.description;
        runsHooks = other.runsHooks;
        dryRun = other.dryRun;
        waitStrategy = other.waitStrategy;
        timeout = other.timeout;
        deadline = other.deadline;
        listener = other.listener;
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

    /** How long each hook and each wait may take. Five minutes by default. */
    public T timeout(Duration time) {
        return with(copy -> copy.timeout = requireNonNull(time));
    }

    /**
     * How long the whole operation may take, from its start. Then it stops, records its revision as failed, and throws with the
     * kind {@code TIMEOUT}. Undoing a failure gets the same time once more. By default, as {@link Releases.Builder#deadline} says.
     */
    public T deadline(Duration time) {
        return with(copy -> copy.deadline = Optional.of(time));
    }

    /** Hears the events of this request, after the {@linkplain Releases.Builder#onEvent listener of all} and in the same way. */
    public T onEvent(Consumer<? super ReleaseEvent> ownListener) {
        return with(copy -> copy.listener = requireNonNull(ownListener));
    }

    OperationWiring.Call call() {
        return new OperationWiring.Call(name, listener, deadline);
    }

    /** The options as the machinery reads them. */
    ChangeOptions changeOptions(boolean mustWait, boolean waitsForJobs) {
        WaitOptions waiting = new WaitOptions(
                mustWait || waitStrategy != WaitStrategy.HOOK_ONLY,
                waitStrategy == WaitStrategy.LEGACY,
                waitsForJobs,
                timeout);
        return new ChangeOptions(name, description, runsHooks, dryRun != DryRun.NONE, waiting, 0);
    }

    abstract T copy();

    final T with(Consumer<T> edit) {
        T copy = copy();
        edit.accept(copy);
        return copy;
    }
}
