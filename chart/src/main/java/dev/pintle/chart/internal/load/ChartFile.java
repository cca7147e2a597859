package dev.pintle.chart.internal.load;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import java.time.Instant;
import java.util.List;

/** A file of a chart, by its path from the chart's root. */
public record ChartFile(String name, String content, Instant modified) {
    /** Helm's limit for one file. */
    static final int MAX_BYTES = 5 << 20;

    private static final String BOM = GoString.ofRune(0xFEFF);

    static ChartFile read(String name, byte[] bytes, Instant modified) {
        return new ChartFile(name, GoString.trimPrefix(GoString.of(bytes), BOM), modified);
    }

    public ChartFile named(String newName) {
        return new ChartFile(newName, content, modified);
    }

    public ChartFile holding(String newContent) {
        return new ChartFile(name, newContent, modified);
    }

    public boolean isCrd() {
        return name.startsWith("crds/")
                && List.of(".yaml", ".yml", ".json").contains(GoString.lower(SlashPaths.extension(name)));
    }
}
