package dev.pintle.release.internal.plan;

import dev.pintle.chart.HookEvent;
import dev.pintle.release.internal.history.DeployedRevisions;
import dev.pintle.release.internal.history.History;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.InterruptedRevision;
import dev.pintle.release.internal.history.Operation;
import dev.pintle.release.internal.history.Records;
import dev.pintle.release.internal.history.Revision;
import dev.pintle.release.internal.report.Events;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an upgrade does about the hooks that a stopped install did not get through. */
final class StoppedInstall {

    private StoppedInstall() {}

    /**
     * Whether the upgrade is to run the post-install hooks, all of them, since they may depend on each other. It never runs
     * the pre-install hooks, which could give a release that is running a new password. It warns of each hook that is left
     * undone.
     */
    static boolean owesPostInstallHooks(
            History history, Records records, Events events, boolean installsIfAbsent, Revision next) {
        List<Revision> attempts = DeployedRevisions.of(history, records).sinceLastDeployed().stream()
                .flatMap(stored -> records.readable(stored).stream())
                .toList();
        if (attempts.isEmpty() || !InterruptedRevision.wasInstall(attempts.get(attempts.size() - 1))) {
            return false;
        }
        Revision install = attempts.get(attempts.size() - 1);
        boolean owes = installsIfAbsent
                && attempts.stream().noneMatch(attempt -> postInstall(attempt).allMatch(HookRecord::hasSucceeded))
                && postInstall(next).anyMatch(hook -> !hook.events().contains(HookEvent.POST_UPGRADE));
        Set<String> covered = Stream.of(
                        attempts.stream()
                                .flatMap(attempt -> attempt.hooks().stream())
                                .filter(HookRecord::hasSucceeded),
                        next.hooks().stream().filter(hook -> runsFor(hook, Operation.UPGRADE)),
                        postInstall(next).filter(hook -> owes))
                .flatMap(hooks -> hooks)
                .map(hook -> hook.kind() + "/" + hook.name())
                .collect(Collectors.toSet());
        install.hooks().stream()
                .filter(hook -> runsFor(hook, Operation.INSTALL) && !covered.contains(hook.kind() + "/" + hook.name()))
                .forEach(hook -> events.warn("the install was stopped before its hook " + hook
                        + " was seen to succeed, and this upgrade does not run it"));
        return owes;
    }

    private static Stream<HookRecord> postInstall(Revision release) {
        return release.hooks().stream().filter(hook -> hook.events().contains(HookEvent.POST_INSTALL));
    }

    private static boolean runsFor(HookRecord hook, Operation operation) {
        return hook.events().contains(operation.event(Operation.Stage.PRE_HOOKS))
                || hook.events().contains(operation.event(Operation.Stage.POST_HOOKS));
    }
}
