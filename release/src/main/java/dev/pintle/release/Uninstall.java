package dev.pintle.release;

import static java.util.Objects.requireNonNull;

import dev.pintle.release.internal.lifecycle.Uninstaller;
import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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

        private final List<ObjectId> kept;
        private final List<ObjectId> notOwned;

        Result(Uninstaller.Leftovers leftovers, Function<JsonValue, ObjectId> naming) {
            this.kept = leftovers.kept().stream().map(naming).toList();
            this.notOwned = leftovers.notOwned().stream().map(naming).toList();
        }

        /** The objects with {@code helm.sh/resource-policy: keep}, in the cluster or in a manifest. */
        public List<ObjectId> kept() {
            return kept;
        }

        /** The objects that by now belong to another release, or to none. */
        public List<ObjectId> notOwned() {
            return notOwned;
        }
    }

    Cascade cascade = Cascade.BACKGROUND;
    boolean keepsHistory;
    boolean ignoresNotFound;

    private Uninstall(String name) {
        super(name);
    }

    private Uninstall(Uninstall other) {
        super(other);
        cascade = other.cascade;
        keepsHistory = other.keepsHistory;
        ignoresNotFound = other.ignoresNotFound;
    }

    /** Uninstalls the release of that name. */
    public static Uninstall of(String name) {
        return new Uninstall(name);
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

    Uninstaller.Options uninstallOptions() {
        return new Uninstaller.Options(
                changeOptions(false, false), cascade.policy, keepsHistory, ignoresNotFound, Optional.empty());
    }

    @Override
    Uninstall copy() {
        return new Uninstall(this);
    }
}
