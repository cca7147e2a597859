package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.plan.PreflightOptions;
import dev.pintle.release.internal.plan.RolloutOptions;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A change that makes a new revision.
 *
 * @param <T> the request's own type
 */
public abstract sealed class Rollout<T extends Rollout<T>> extends Change<T> permits ChartRollout, Rollback {
    @Nullable
    ApplyMethod applyMethod;

    boolean forcesConflicts;
    boolean forcesReplace;
    boolean waitsForJobs;
    boolean takesOwnership;
    boolean deletesData;
    boolean cleansUp;
    boolean hasPreflight = true;
    boolean recreatesImmutable;
    OptionalInt maxHistory = OptionalInt.empty();

    Rollout(String name) {
        super(name);
    }

    Rollout(Rollout<?> other) {
        super(other);
        applyMethod = other.applyMethod;
        forcesConflicts = other.forcesConflicts;
        forcesReplace = other.forcesReplace;
        waitsForJobs = other.waitsForJobs;
        takesOwnership = other.takesOwnership;
        deletesData = other.deletesData;
        cleansUp = other.cleansUp;
        hasPreflight = other.hasPreflight;
        recreatesImmutable = other.recreatesImmutable;
        maxHistory = other.maxHistory;
    }

    /** By default an install is server-side, an upgrade follows the last revision, and a rollback its target. */
    public T applyMethod(ApplyMethod method) {
        return with(copy -> copy.applyMethod = requireNonNull(method));
    }

    /** Whether a server-side apply takes over the fields that somebody else has set, as a client-side patch always does. */
    public T forceConflicts(boolean force) {
        return with(copy -> copy.forcesConflicts = force);
    }

    /** Whether existing objects are replaced and not patched. Client-side only. */
    public T forceReplace(boolean force) {
        return with(copy -> copy.forcesReplace = force);
    }

    /** Whether a wait lasts until Jobs are complete, and not only until they run. */
    public T waitForJobs(boolean wait) {
        return with(copy -> copy.waitsForJobs = wait);
    }

    /**
     * Whether every write is first tried as a dry run, and the change refused if the server is sure to reject one. It is by
     * default. If there are pre hooks, the decision falls after them.
     */
    public T preflight(boolean check) {
        return with(copy -> copy.hasPreflight = check);
    }

    /**
     * Whether an object is deleted and created again if a field that cannot change has to. That is never done to one that
     * holds data or may, such as a claim or a custom resource.
     */
    public T recreateImmutable(boolean recreate) {
        return with(copy -> copy.recreatesImmutable = recreate);
    }

    RolloutOptions rolloutOptions(boolean mustWait, int defaultMaxHistory) {
        boolean asksServer = dryRun != DryRun.CLIENT;
        return new RolloutOptions(
                changeOptions(mustWait, waitsForJobs),
                Optional.ofNullable(applyMethod).map(ApplyMethod.SERVER_SIDE::equals),
                forcesConflicts,
                forcesReplace,
                takesOwnership,
                deletesData,
                cleansUp,
                maxHistory.orElse(defaultMaxHistory),
                new PreflightOptions(asksServer && hasPreflight, asksServer && recreatesImmutable));
    }
}
