package dev.pintle.cli.command.diff;

import dev.pintle.release.Difference;
import java.util.List;

/**
 * One difference, named as the helm-diff plugin names it.
 *
 * @param releaseNamespace as in helm-diff, even an object that has no namespace is listed under it
 * @param release empty unless several releases are reported together
 */
record DiffEntry(Difference difference, String releaseNamespace, String release) {
    static List<DiffEntry> of(List<Difference> differences, String releaseNamespace, String release) {
        return differences.stream()
                .map(difference -> new DiffEntry(difference, releaseNamespace, release))
                .toList();
    }

    String kind() {
        return difference.object().kind();
    }

    String name() {
        return difference.object().name();
    }

    String namespace() {
        return difference.object().namespace().isEmpty()
                ? releaseNamespace
                : difference.object().namespace();
    }

    /** The group or, for the core group, the version. */
    String api() {
        return difference.object().apiVersion().replaceFirst("/.*", "");
    }
}
