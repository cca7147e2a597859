package dev.pintle.release;

import java.util.List;
import java.util.Optional;

/**
 * What {@link Diffs#driftInAllNamespaces} has found for one release.
 *
 * @param differences empty if it has not drifted, or could not be checked
 * @param failure why it could not be checked
 */
public record ReleaseDrift(
        String namespace, String name, List<Difference> differences, Optional<ReleaseException> failure) {
    public ReleaseDrift {
        differences = List.copyOf(differences);
    }
}
