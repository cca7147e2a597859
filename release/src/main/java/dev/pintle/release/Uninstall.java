package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.objects.KubeObject;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A request to delete a release's objects and its history. */
public final class Uninstall extends Change<Uninstall> {
    /** What happens to the dependents of an object, such as the pods of a Deployment. */
    public enum Cascade {
        BACKGROUND("Background"),
        FOREGROUND("Foreground"),
        ORPHAN("Orphan");

        final String policy;

        Cascade(String policy) {
            this.policy = policy;
        }
    }

    /** What an uninstall left in the cluster or, for a dry run, would leave. */
    public static final class Result {
        static final Result NOTHING_LEFT = new Result(List.of(), List.of());

        private final List<ObjectId> kept;
        private final List<ObjectId> notOwned;

        Result(List<ObjectId> kept, List<ObjectId> notOwned) {
            this.kept = kept;
            this.notOwned = notOwned;
        }

        /** Those with {@code helm.sh/resource-policy: keep}, in the cluster or in a manifest. */
        public List<ObjectId> kept() {
            return kept;
        }

        /** Those that by now belong to another release, or to none. */
        public List<ObjectId> notOwned() {
            return notOwned;
        }
    }

    Cascade cascade = Cascade.BACKGROUND;
    boolean keepsHistory;
    boolean ignoresNotFound;

    /** When a failed install is undone, the objects that it created. No others are deleted then. */
    @Nullable
    Set<KubeObject.Key> createdByInstall;

    private Uninstall(String name) {
        super(name);
    }

    /** Uninstalls the release of that name. */
    public static Uninstall of(String name) {
        return new Uninstall(name);
    }

    static Uninstall undoing(Install install, int failedRevision, List<KubeObject> created) {
        Uninstall uninstall = new Uninstall(install.name);
        uninstall.runLike(install);
        uninstall.undoneRevision = failedRevision;
        uninstall.createdByInstall = KubeObject.keysOf(created);
        return uninstall;
    }

    /** How the dependents of its resources are deleted. By default that happens in the background. */
    public Uninstall cascade(Cascade policy) {
        return with(copy -> copy.cascade = requireNonNull(policy));
    }

    /** Whether the records stay, so that the release can be rolled back. */
    public Uninstall keepHistory(boolean keep) {
        return with(copy -> copy.keepsHistory = keep);
    }

    /** Whether a release that does not exist counts as uninstalled. */
    public Uninstall ignoreNotFound(boolean ignore) {
        return with(copy -> copy.ignoresNotFound = ignore);
    }
}
