package dev.pintle.repository.internal.oci;

import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.repository.internal.index.Versions;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds the tag for a version or a range. A push spells the tag as the chart spells its version, with or without a v. */
public record VersionTags(OciRepository repository) {
    /** A reference with the tag that was found, and the manifest under it. */
    public record Tagged(OciReference reference, ChartManifest manifest) {}

    /** Takes a version, a range or nothing. One version is returned as it is, without asking the registry. */
    public String choose(String wanted) {
        if (Version.parseOrNull(wanted) != null) {
            return wanted;
        }
        List<String> tags = repository.tags();
        VersionRange range = Versions.range(wanted.isEmpty() ? "*" : wanted);
        List<String> full = newestFirst(tags, tag -> Versions.isStrict(Versions.withoutV(tag)), range);
        // Some projects keep images under v1.2.0 beside charts under 0.3.0.
        boolean isMixed = full.stream().anyMatch(Versions::isStrict);
        return full.stream()
                .filter(tag -> !isMixed || Versions.isStrict(tag) || !isImage(tag))
                .findFirst()
                .or(() -> newestFirst(tags, VersionTags::hasTwoNumbers, range).stream()
                        .findFirst())
                .orElseThrow(() -> new OperationFailure(
                        FailureKind.NOT_FOUND,
                        "could not locate a version matching provided version string " + wanted));
    }

    /** The versions in the range that have a tag, newest first. Some of them may be images. */
    public List<String> list(VersionRange range) {
        List<String> tags = repository.tags();
        List<String> full = newestFirst(tags, tag -> Versions.isStrict(Versions.withoutV(tag)), range);
        return full.isEmpty() ? newestFirst(tags, VersionTags::hasTwoNumbers, range) : full;
    }

    /** As in an index, 1.2.0 finds v1.2.0 if there is no 1.2.0, and the other way round. */
    public Tagged resolve(OciReference untagged, String wanted) {
        String version = choose(wanted);
        String respelt = version.startsWith("v") ? Versions.withoutV(version) : "v" + version;
        OciReference exact = untagged.withVersion(version);
        OciReference other = untagged.withVersion(respelt);
        return repository
                .findManifest(exact.tag())
                .map(manifest -> new Tagged(exact, manifest))
                .or(() -> repository
                        .probeManifest(other.tag())
                        .filter(manifest -> !manifest.isImage())
                        .map(manifest -> new Tagged(other, manifest)))
                .orElseThrow(() -> repository.notFound(exact.tag()));
    }

    private boolean isImage(String version) {
        String tag = version.replace('+', '_');
        return repository
                .probeManifest(tag)
                .orElseThrow(() -> repository.notFound(tag))
                .isImage();
    }

    /** A chart may have such a version. But such a tag is often a moving alias, so it is the last resort. */
    private static boolean hasTwoNumbers(String tag) {
        return tag.matches("v?\\d+\\.\\d+([-+].+)?") && Version.parseOrNull(tag) != null;
    }

    /** Of two spellings of one version, that without the v comes first. */
    private static List<String> newestFirst(List<String> tags, Predicate<String> isVersion, VersionRange range) {
        return Versions.newestFirst(
                tags.stream()
                        .filter(isVersion)
                        .filter(tag -> range.allows(Version.parse(tag)))
                        .sorted(Comparator.comparing(tag -> tag.startsWith("v")))
                        .toList(),
                Function.identity());
    }
}
