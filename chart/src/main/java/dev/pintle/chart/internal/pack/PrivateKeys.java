package dev.pintle.chart.internal.pack;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps private keys out of a package, which is made to be handed around. */
public final class PrivateKeys {
    /**
     * A kind of key. The pattern wants a whole key, so a README may still show how one begins.
     *
     * @param marker a part of each match, which is quicker to search for
     */
    private record Kind(String name, String marker, String pattern) {
        boolean isIn(String text) {
            return text.contains(marker)
                    && Pattern.compile(pattern).matcher(text).find();
        }
    }

    private static final List<Kind> KINDS = List.of(
            new Kind(
                    "a cosign private key",
                    " PRIVATE KEY-----",
                    "-----BEGIN ENCRYPTED (?:SIGSTORE|COSIGN) PRIVATE KEY-----(?:\\s|\\\\[rn])*+[A-Za-z0-9+/]{64}"),
            new Kind(
                    "an age private key",
                    "AGE-SECRET-KEY-",
                    "AGE-SECRET-KEY-(?:PQ-)?1(?!(.)\\1{9})[02-9AC-HJ-NP-Z]{58}"));

    private PrivateKeys() {}

    /** A subchart that came as an archive is left alone: it is somebody's package already, and nothing in it can be ignored. */
    public static void refuseIn(LoadedChart chart) {
        refuseIn(chart, "");
    }

    private static void refuseIn(LoadedChart chart, String folder) {
        List<ChartFile> files = Stream.of(chart.topFiles().values(), chart.templates(), chart.files())
                .flatMap(some -> some.stream())
                .sorted(Comparator.comparing(ChartFile::name))
                .toList();
        for (ChartFile file : files) {
            String text = Yaml.fromUtf16(file.content());
            for (Kind kind : KINDS) {
                if (kind.isIn(text)) {
                    throw chart.topFiles().containsKey(file.name())
                            ? new Failure(
                                    refusal(folder + file.name(), "holds " + kind.name()) + "Take the key out of it")
                            : ignorable(folder + file.name(), "holds " + kind.name());
                }
            }
        }
        for (LoadedChart subchart : chart.subcharts()) {
            if (!subchart.isPackedSubchart()) {
                refuseIn(subchart, folder + "charts/" + subchart.metadata().name() + "/");
            }
        }
    }

    /** The refusal of a file that the chart can do without. */
    public static Failure ignorable(String file, String reason) {
        return new Failure(refusal(file, reason) + "Move it out of the chart, or add this line to .helmignore: "
                + SlashPaths.base(file).replaceAll("[*?\\[\\\\]|^[#!]", "\\\\$0"));
    }

    private static String refusal(String file, String reason) {
        return "refusing to package " + file + ": it " + reason + "\n";
    }
}
