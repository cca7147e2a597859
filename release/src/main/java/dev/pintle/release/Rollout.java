package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.apply.Method;
import dev.pintle.release.internal.objects.KubeObject;
import java.util.Set;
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

    /** When a failed upgrade is undone, the objects that were there before it adopted them. */
    Set<KubeObject.Key> adoptedByUndone = Set.of();

    Rollout(String name) {
        super(name);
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

    void applyLike(Rollout<?> other) {
        runLike(other);
        applyMethod = other.applyMethod;
        forcesConflicts = other.forcesConflicts;
        forcesReplace = other.forcesReplace;
        waitsForJobs = other.waitsForJobs;
        takesOwnership = other.takesOwnership;
        deletesData = other.deletesData;
    }

    ApplyMethod applyMethodAfter(Release precedent) {
        return applyMethod != null ? applyMethod : precedent.applyMethod().orElse(ApplyMethod.CLIENT_SIDE);
    }

    /** How existing objects are changed. Fails for options that exclude each other. */
    Method updateMethod(ApplyMethod chosen) {
        if (chosen == ApplyMethod.SERVER_SIDE) {
            if (forcesReplace) {
                throw new RemediableFailure(
                        Remedy.APPLY_CLIENT_SIDE,
                        "invalid operation: cannot use server-side apply and force replace together");
            }
            return new Method.ServerSide(forcesConflicts);
        } else if (forcesConflicts && applyMethod == ApplyMethod.CLIENT_SIDE) {
            throw new RemediableFailure(
                    Remedy.APPLY_SERVER_SIDE,
                    "invalid client update option(s): forceConflicts enabled when serverSideApply disabled");
        }
        return forcesReplace ? new Method.Replace() : new Method.ClientSide();
    }
}
