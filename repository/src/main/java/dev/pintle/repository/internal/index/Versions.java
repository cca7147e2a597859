package dev.pintle.repository.internal.index;

import dev.pintle.gotemplate.internal.semver.Version;
import dev.pintle.gotemplate.internal.semver.VersionRange;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Helm's order and choice of versions, in an index or among tags. */
public final class Versions {
    private Versions() {}

    /** The versions must be valid. Equal ones keep their order. */
    public static <T> List<T> newestFirst(List<T> items, Function<T, String> version) {
        return items.stream()
                .map(item -> Map.entry(Version.parse(version.apply(item)), item))
                .sorted((one, other) -> other.getKey().compare(one.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }

    public static <T> Optional<T> choose(List<T> newestFirst, Function<T, String> version, String wanted) {
        VersionRange range = range(wanted.isEmpty() ? "*" : wanted);
        return newestFirst.stream()
                .filter(item -> version.apply(item).equals(wanted))
                .findFirst()
                .or(() -> newestFirst.stream()
                        .filter(item -> range.allows(Version.parse(version.apply(item))))
                        .findFirst());
    }

    public static VersionRange range(String text) {
        try {
            return VersionRange.parse(GoString.of(text));
        } catch (GoError e) {
            throw new OperationFailure(GoString.text(e.getMessage()), e);
        }
    }

    /** Whether it has three numbers, with no {@code v} and no zero in front. */
    public static boolean isStrict(String text) {
        Version version = Version.parseOrNull(text);
        return version != null && version.toString().equals(text);
    }

    public static String withoutV(String version) {
        return version.startsWith("v") ? version.substring(1) : version;
    }
}
