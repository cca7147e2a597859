package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.plan.Plan;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A plan, and what the dry runs of its writes have shown.
 *
 * @param crds the objects of {@code crds/} that were checked
 * @param objects one for each change of the plan, in its order
 * @param rejectedHooks the objects of hooks that the server is sure to reject
 */
public record PreflightReport(
        Plan plan, List<CheckedObject> crds, List<CheckedObject> objects, List<CheckedObject> rejectedHooks) {

    /** Whether the server has said of every object that it stays as it is, and none is to be deleted. */
    public boolean changesNoObject() {
        return objects.stream().allMatch(CheckedObject::isUnchanged)
                && plan.objects().removals().deletions().isEmpty()
                && plan.objects().removals().failures().isEmpty();
    }

    public boolean hasRejections() {
        return !rejected().isEmpty();
    }

    /** Whether an object of a built-in kind cannot even be decoded, which nothing in the cluster can change. */
    public boolean hasIncurableRejections() {
        return rejected().stream().anyMatch(checked -> checked.target().type().isBuiltIn() && checked.isUndecodable());
    }

    List<CheckedObject> rejected() {
        return Stream.of(crds, objects, rejectedHooks)
                .flatMap(List::stream)
                .filter(checked -> checked.verdict() instanceof Verdict.Rejected)
                .toList();
    }

    /**
     * The changes, with those marked that have to recreate their object or can be left out. None is left out beside a
     * recreation, since deleting an object can take others with it, as a Service does its Endpoints.
     */
    public List<ObjectChange> settled(List<ObjectChange> planned) {
        boolean maySkip = objects.stream().noneMatch(checked -> checked.verdict() instanceof Verdict.Recreated);
        return IntStream.range(0, planned.size())
                .mapToObj(i -> settled(planned.get(i), objects.get(i), maySkip))
                .toList();
    }

    private static ObjectChange settled(ObjectChange planned, CheckedObject checked, boolean maySkip) {
        if (checked.verdict() instanceof Verdict.Recreated) {
            return checked.change().with(ObjectChange.Handling.RECREATE);
        }
        return maySkip && checked.verdict() instanceof Verdict.Accepted accepted && accepted.isIdle()
                ? planned.with(ObjectChange.Handling.SKIP)
                : planned;
    }
}
