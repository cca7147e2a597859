package dev.pintle.chart.internal.lint;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.render.KubeVersion;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which version of Kubernetes deprecates a built-in API, and which removes it. */
public final class DeprecatedApis {
    private static final String NONE = "-";

    /**
     * The end of an API. Versions are minors of Kubernetes 1.
     *
     * @param removedMinor {@code Integer.MAX_VALUE} if no removal is planned
     * @param replacement an apiVersion and a kind with a space between, or empty
     */
    public record Deprecation(int sinceMinor, int removedMinor, String replacement, String notice) {}

    /** By apiVersion and kind, with a space between. */
    private static final Map<String, Deprecation> KNOWN_TO_HELM = load("deprecated-apis.txt");

    private static final Map<String, Deprecation> FORGOTTEN_BY_HELM = load("removed-apis.txt");

    private DeprecatedApis() {}

    static Optional<String> notice(String apiVersion, String kind, KubeVersion version) {
        long major = Long.parseUnsignedLong(version.major());
        long minor = Long.parseUnsignedLong(version.minor());
        // Kubernetes takes 0.0 for a build that is newer than any release.
        return Optional.ofNullable(KNOWN_TO_HELM.get(GoString.trimPrefix(apiVersion, "/") + " " + kind))
                .filter(api -> major == 1 ? minor >= api.sinceMinor() : major != 0 || minor == 0)
                .map(Deprecation::notice);
    }

    /** This also knows the APIs that are too long gone for Helm's lint. */
    public static Optional<Deprecation> of(String apiVersion, String kind) {
        String api = apiVersion + " " + kind;
        return Optional.ofNullable(KNOWN_TO_HELM.getOrDefault(api, FORGOTTEN_BY_HELM.get(api)));
    }

    /** Whether a deprecated API names this one as what replaces it. */
    public static boolean isReplacement(String apiVersion, String kind) {
        return KNOWN_TO_HELM.values().stream().anyMatch(old -> old.replacement().equals(apiVersion + " " + kind));
    }

    private static Map<String, Deprecation> load(String table) {
        Map<String, Deprecation> all = new HashMap<>();
        try (InputStream in = requireNonNull(DeprecatedApis.class.getResourceAsStream(table))) {
            GoString.of(in.readAllBytes())
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .forEach(line -> add(GoString.split(line, " "), all));
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
        return Map.copyOf(all);
    }

    private static void add(List<String> row, Map<String, Deprecation> all) {
        for (String kinds : row.subList(4, row.size())) {
            String api = row.get(0) + " " + GoString.split(kinds, ">").get(0);
            boolean stays = row.get(2).equals(NONE);
            String replacement =
                    row.get(3).equals(NONE) ? "" : row.get(3) + " " + kinds.substring(kinds.indexOf('>') + 1);
            String notice = api + " is deprecated in v1." + row.get(1) + "+"
                    + (stays ? "" : ", unavailable in v1." + row.get(2) + "+")
                    + (replacement.isEmpty() ? "" : "; use " + replacement);
            int removed = stays ? Integer.MAX_VALUE : Integer.parseInt(row.get(2));
            all.put(api, new Deprecation(Integer.parseInt(row.get(1)), removed, replacement, notice));
        }
    }
}
