package dev.pintle.release.internal.apply;

import dev.pintle.net.internal.json.Tree;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The server moves a Secret's {@code stringData} into its {@code data}, where a key outlives its line in the chart. */
final class SecretKeys {
    private SecretKeys() {}

    /** A JSON merge patch that removes the keys which the manifest has dropped, if the Secret still has any. */
    static Optional<Tree> removalOfDropped(ObjectChange change, Tree live, Predicate<String> isAnotherManagers) {
        Set<String> dropped = new TreeSet<>();
        change.earlier()
                .forEach(
                        manifest -> dropped.addAll(manifest.fields("stringData").keySet()));
        dropped.removeAll(change.target().body().fields("stringData").keySet());
        dropped.removeAll(change.target().body().fields("data").keySet());
        dropped.retainAll(live.fields("data").keySet());
        dropped.removeIf(isAnotherManagers);
        Tree patch = Tree.EMPTY;
        for (String key : dropped) {
            patch = patch.withAt(null, "data", key);
        }
        return dropped.isEmpty() || !change.target().type().isSecret() ? Optional.empty() : Optional.of(patch);
    }
}
