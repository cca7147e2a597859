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

/** Which version of Kubernetes deprecates a built-in API. */
final class DeprecatedApis {
    private static final String NONE = "-";

    private record Deprecation(int sinceMinor, String notice) {}

    /** By apiVersion and kind, with a space between. */
    private static final Map<String, Deprecation> ALL = load();

    private DeprecatedApis() {}

    static Optional<String> notice(String apiVersion, String kind, KubeVersion version) {
        long major = Long.parseUnsignedLong(version.major());
        long minor = Long.parseUnsignedLong(version.minor());
        // Kubernetes takes 0.0 for a build that is newer than any release.
        return Optional.ofNullable(ALL.get(GoString.trimPrefix(apiVersion, "/") + " " + kind))
                .filter(api -> major == 1 ? minor >= api.sinceMinor() : major != 0 || minor == 0)
                .map(Deprecation::notice);
    }

    private static Map<String, Deprecation> load() {
        Map<String, Deprecation> all = new HashMap<>();
        try (InputStream in = requireNonNull(DeprecatedApis.class.getResourceAsStream("deprecated-apis.txt"))) {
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
            String notice = api + " is deprecated in v1." + row.get(1) + "+"
                    + (row.get(2).equals(NONE) ? "" : ", unavailable in v1." + row.get(2) + "+")
                    + (row.get(3).equals(NONE)
                            ? ""
                            : "; use " + row.get(3) + " " + kinds.substring(kinds.indexOf('>') + 1));
            all.put(api, new Deprecation(Integer.parseInt(row.get(1)), notice));
        }
    }
}
