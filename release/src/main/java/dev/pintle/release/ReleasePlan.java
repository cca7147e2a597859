package dev.pintle.release;

import dev.pintle.chart.HookEvent;
import dev.pintle.chart.Location;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an upgrade would do, from {@link Releases#plan}. Its secrets are masked.
 *
 * @param from the last revision; empty if there is none
 * @param to the revision that would be made or, if {@link Upgrade#skipUnchanged} applies, the one that stays
 * @param steps in the order in which they would be taken
 */
public record ReleasePlan(
        String release, String namespace, Optional<RevisionId> from, RevisionId to, List<Step> steps) {
    public ReleasePlan {
        steps = List.copyOf(steps);
    }

    /** Whether the server would reject anything. Only a pre hook could still cure that. */
    public boolean isRejected() {
        return !steps(Reject.class).isEmpty();
    }

    /** Whether any object would be created, changed or deleted, or is rejected. Hooks do not count. */
    public boolean changesObjects() {
        return !steps.stream()
                .allMatch(step -> step instanceof RunHook || step instanceof Keep || step instanceof Unchanged);
    }

    /** The steps of one kind, such as {@code Delete.class}. */
    public <T extends Step> List<T> steps(Class<T> kind) {
        return steps.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** A revision's number, and its chart. */
    public record RevisionId(int number, String chartName, String chartVersion) {}

    /** What becomes of one object. */
    public sealed interface Step {
        ObjectId object();

        /** Why no dry run confirms this step, if none does. Its fields are then an estimate. */
        default Optional<String> unchecked() {
            return Optional.empty();
        }
    }

    /** A hook runs. */
    public record RunHook(ObjectId object, HookEvent event) implements Step {}

    /** The object does not exist yet. */
    public record Create(ObjectId object, Optional<String> unchecked) implements Step {}

    /** The live object changes. What the server fills in by default is on both sides, and so is no change. */
    public record Change(ObjectId object, List<FieldChange> fields, boolean restartsPods, Optional<String> unchecked)
            implements Step {}

    /**
     * The object is deleted and created again, for {@link Rollout#recreateImmutable}.
     *
     * @param problems why it cannot be changed in place
     * @param keepsPods whether it is a StatefulSet whose pods go on running. Its claims always stay, as they are
     */
    public record Recreate(ObjectId object, List<FieldChange> fields, List<Problem> problems, boolean keepsPods)
            implements Step {}

    /**
     * The new revision no longer has the object.
     *
     * @param isOrphan whether only a failed revision had it
     */
    public record Delete(ObjectId object, boolean isOrphan, Optional<String> unchecked) implements Step {}

    /** The new revision no longer has the object, but it stays in the cluster. */
    public record Keep(ObjectId object, KeepReason reason) implements Step {}

    /**
     * The server would not take the object.
     *
     * @param remedies the known ways past that
     */
    public record Reject(ObjectId object, List<FieldChange> fields, List<Problem> problems, Set<Remedy> remedies)
            implements Step {}

    /** The live object is as wanted already. */
    public record Unchanged(ObjectId object, Optional<String> unchecked) implements Step {}

    /**
     * One field of an object. Its values are maps, lists, strings, booleans and numbers.
     *
     * @param path such as {@code spec.template.spec.containers[web].image}
     * @param before null if the field is new
     * @param after null if the field goes
     * @param lines if a value is text of several lines, all lines of both; otherwise none
     */
    public record FieldChange(
            String path, @Nullable Object before, @Nullable Object after, List<Difference.Line> lines) {}

    /**
     * One reason why the server would not take an object.
     *
     * @param field empty if the fault is with the whole object
     * @param message the field and the fault in a few words, which for a conflict name the other manager
     * @param location the line of the template that wrote the field. It is looked for only for the first problems of a plan
     * @param valueLocation where the user gave the value that this line prints
     */
    public record Problem(
            Kind kind, String field, String message, Optional<Location> location, Optional<Location> valueLocation) {
        /** What is wrong. */
        public enum Kind {
            /** The field cannot change once the object exists. */
            IMMUTABLE,
            /** The object's schema has no such field. */
            UNKNOWN,
            INVALID,
            /** Another manager has set the field. */
            CONFLICT
        }
    }
}
