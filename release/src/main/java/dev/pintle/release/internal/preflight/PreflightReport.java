package dev.pintle.release.internal.preflight;

import dev.pintle.release.internal.apply.ObjectChange;
import dev.pintle.release.internal.objects.RejectedObjects;
import dev.pintle.release.internal.plan.Plan;
import dev.pintle.release.internal.report.ReleaseFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A plan, and what the dry runs of its writes have shown.
 *
 * @param crds the objects of {@code crds/} that were checked
 * @param objects one for each change of the plan, in its order
 * @param rejectedHooks the objects of hooks that the server is sure to reject
 */
public record PreflightReport(
        Plan plan, List<CheckedObject> crds, List<CheckedObject> objects, List<CheckedObject> rejectedHooks) {
    private static final int MOST_PROBLEMS_NAMED = 5;

    /** Whether the server has said of every object that it stays as it is, and none is to be deleted. */
    public boolean changesNoObject() {
        return objects.stream().allMatch(CheckedObject::isUnchanged)
                && plan.objects().removals().deletions().isEmpty()
                && plan.objects().removals().failures().isEmpty();
    }

    /** The changes, with those marked that can be left out or have to recreate their object. */
    public List<ObjectChange> settled(List<ObjectChange> planned) {
        return IntStream.range(0, planned.size())
                .mapToObj(i -> settled(planned.get(i), objects.get(i)))
                .toList();
    }

    private static ObjectChange settled(ObjectChange planned, CheckedObject checked) {
        if (checked.verdict() instanceof Verdict.Recreated) {
            return checked.change().with(ObjectChange.Handling.RECREATE);
        }
        return checked.verdict() instanceof Verdict.Accepted accepted && accepted.isIdle()
                ? planned.with(ObjectChange.Handling.SKIP)
                : planned;
    }

    /** A line for each object that is rejected. */
    public List<String> rejections() {
        List<String> lines = new ArrayList<>();
        forEachRejected((checked, rejected) -> lines.add(describe(checked, rejected)));
        return lines;
    }

    /**
     * Fails if anything is rejected, with the words that the real write would have ended in, and then the fields.
     *
     * @param consequence what the refusal has spared the user
     */
    public void requireAccepted(String consequence) {
        StringJoiner serversWords = new StringJoiner(" && ");
        List<RejectedObjects.Rejection> rejections = new ArrayList<>();
        forEachRejected((checked, rejected) -> {
            serversWords.add(rejected.failure().getMessage());
            rejections.add(new RejectedObjects.Rejection(
                    checked.target().body(),
                    rejected.problems().stream()
                            .map(Problem::locator)
                            .filter(field -> !field.isEmpty())
                            .toList(),
                    rejected.isRecreatable()
                            ? new ReleaseFailure(ReleaseFailure.Kind.NEEDS_RECREATION, "", rejected.failure())
                            : rejected.failure()));
        });
        if (!rejections.isEmpty()) {
            String message = serversWords + "\nA dry run has shown that the server would reject this, so " + consequence
                    + ":\n  " + String.join("\n  ", rejections());
            throw new ReleaseFailure(ReleaseFailure.Kind.REJECTED, message, new RejectedObjects(message, rejections));
        }
    }

    private void forEachRejected(BiConsumer<CheckedObject, Verdict.Rejected> action) {
        for (List<CheckedObject> group : List.of(crds, objects, rejectedHooks)) {
            for (CheckedObject checked : group) {
                if (checked.verdict() instanceof Verdict.Rejected rejected) {
                    action.accept(checked, rejected);
                }
            }
        }
    }

    private static String describe(CheckedObject checked, Verdict.Rejected rejected) {
        int more = rejected.problems().size() - MOST_PROBLEMS_NAMED;
        return checked + ": "
                + rejected.problems().stream()
                        .limit(MOST_PROBLEMS_NAMED)
                        .map(Problem::toString)
                        .collect(Collectors.joining("; "))
                + (more > 0 ? "; and " + more + " more" : "");
    }
}
