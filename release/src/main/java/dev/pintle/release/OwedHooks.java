package dev.pintle.release;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The install hooks that a stopped install did not get through. The upgrade that carries on from it runs them, before
 * its own.
 *
 * @param done each hook that has succeeded since, by its template, kind and name
 */
record OwedHooks(boolean any, Set<String> done) {
    static final OwedHooks NONE = new OwedHooks(false, Set.of());

    static OwedHooks after(History history, Session session) {
        List<Release> attempts = DeployedRevisions.of(history, session).sinceLastDeployed().stream()
                .flatMap(stored -> session.records().readable(stored).stream())
                .toList();
        if (attempts.isEmpty() || !Abandonment.wasInstall(attempts.get(attempts.size() - 1))) {
            return NONE;
        }
        return new OwedHooks(
                true,
                attempts.stream()
                        .flatMap(release -> release.hooks().stream())
                        .filter(Hook::hasSucceeded)
                        .map(Hook::toString)
                        .collect(Collectors.toSet()));
    }

    /** One that the upgrade runs at this stage anyway is not run twice. */
    boolean includes(Hook hook, Operation.Stage stage) {
        return any && !done.contains(hook.toString()) && !hook.events().contains(Operation.UPGRADE.event(stage));
    }
}
