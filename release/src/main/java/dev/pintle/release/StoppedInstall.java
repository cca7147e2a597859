package dev.pintle.release;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an upgrade does about the hooks that a stopped install did not get through. */
final class StoppedInstall {
    private static final String POST_INSTALL = Operation.INSTALL.event(Operation.Stage.POST_HOOKS);

    private StoppedInstall() {}

    /**
     * Whether the upgrade is to run the post-install hooks, all of them, since they may depend on each other. It never runs
     * the pre-install hooks, which could give a release that is running a new password. It warns of each hook that is left
     * undone.
     */
    static boolean owesPostInstallHooks(ReleaseContext context, History history, Upgrade request, Release next) {
        List<Release> attempts = DeployedRevisions.of(history, context).sinceLastDeployed().stream()
                .flatMap(stored -> context.records().readable(stored).stream())
                .toList();
        if (attempts.isEmpty()
                || !InterruptedRevision.wasInstall(attempts.get(attempts.size() - 1))
                || !request.runsHooks) {
            return false;
        }
        Release install = attempts.get(attempts.size() - 1);
        boolean owes = request.installsIfAbsent
                && attempts.stream().noneMatch(attempt -> postInstall(attempt).allMatch(Hook::hasSucceeded))
                && postInstall(next).anyMatch(hook -> !hook.events().contains("post-upgrade"));
        Set<String> covered = Stream.of(
                        attempts.stream()
                                .flatMap(attempt -> attempt.hooks().stream())
                                .filter(Hook::hasSucceeded),
                        next.hooks().stream().filter(hook -> runsFor(hook, Operation.UPGRADE)),
                        postInstall(next).filter(hook -> owes))
                .flatMap(hooks -> hooks)
                .map(hook -> hook.kind() + "/" + hook.name())
                .collect(Collectors.toSet());
        install.hooks().stream()
                .filter(hook -> runsFor(hook, Operation.INSTALL) && !covered.contains(hook.kind() + "/" + hook.name()))
                .forEach(hook -> context.warn("the install was stopped before its hook " + hook
                        + " was seen to succeed, and this upgrade does not run it"));
        return owes;
    }

    private static Stream<Hook> postInstall(Release release) {
        return release.hooks().stream().filter(hook -> hook.events().contains(POST_INSTALL));
    }

    private static boolean runsFor(Hook hook, Operation operation) {
        return hook.events().contains(operation.event(Operation.Stage.PRE_HOOKS))
                || hook.events().contains(operation.event(Operation.Stage.POST_HOOKS));
    }
}
