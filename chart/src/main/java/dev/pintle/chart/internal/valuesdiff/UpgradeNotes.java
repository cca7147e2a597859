package dev.pintle.chart.internal.valuesdiff;

import dev.pintle.chart.internal.advice.ChartKeys;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.values.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The renamings that a chart's authors have written down, such as "`port` is renamed to `ports.http`", in its Markdown files. */
final class UpgradeNotes {
    private static final String KEY = "`(?:\\.Values\\.)?(\\w[\\w.-]{0,200}?)(?:\\.\\*)?`";

    private static final Pattern RENAMING = Pattern.compile(KEY + "(?=([^`\\n]{1,80})" + KEY + ")");

    private static final Pattern BETWEEN = Pattern.compile(
            "(?i)renamed|replaced|moved (to|under|into)|in favou?r of|(is|are) now|bec[ao]me|->|=>|\342\206\222|^ *\\| *$");

    private UpgradeNotes() {}

    /** The new keys by the old. Either may be of a version in between. */
    static Map<ValuePath, List<ValuePath>> of(ChartKeys keys) {
        Map<ValuePath, List<ValuePath>> renamed = new HashMap<>();
        keys.charts().forEach((place, chart) -> {
            for (ChartFile file : chart.source().files()) {
                Matcher note = RENAMING.matcher(file.name().endsWith(".md") ? file.content() : "");
                while (note.find()) {
                    if (BETWEEN.matcher(note.group(2)).find()) {
                        renamed.computeIfAbsent(
                                        place.then(ValuePath.dotted(note.group(1))), absent -> new ArrayList<>())
                                .add(place.then(ValuePath.dotted(note.group(3))));
                    }
                }
            }
        });
        return renamed;
    }
}
