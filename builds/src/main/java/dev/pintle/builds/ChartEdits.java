package dev.pintle.builds;

import dev.pintle.builds.internal.ChartVersions;
import dev.pintle.builds.internal.PlaceholderFiller;
import dev.pintle.builds.internal.ValueSetter;
import dev.pintle.builds.internal.YamlScalars;
import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.gotemplate.internal.text.GoString;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the build changes in each chart. The user's files stay as they are.
 *
 * @param chartVersion in place of the project's version, and of that in Chart.yaml
 * @param keepChartVersion whether a chart has the version in its Chart.yaml, and not the project's
 * @param placeholders those to fill in beside the project's
 * @param properties gives the value of a placeholder, such as {@code project.version}
 * @param chartValues for every chart but a library
 */
public record ChartEdits(
        String projectVersion,
        @Nullable String chartVersion,
        boolean keepChartVersion,
        @Nullable String appVersion,
        Set<String> placeholders,
        Function<String, Optional<String>> properties,
        List<ChartValue> chartValues) {
    /** Only these files have placeholders: the chart's own, and those of its unpacked subcharts. */
    private static final Pattern FILLED = Pattern.compile("(?:charts/[^/]+/)*+(?:Chart|values)\\.yaml");

    /** The version that the build gives its charts. */
    String version() {
        return chartVersion == null ? ChartVersions.of(projectVersion) : chartVersion;
    }

    /** The file with its placeholders filled in. Call it inside {@link Budget#run}. */
    ChartFile fill(Path folder, ChartFile file) {
        if (!FILLED.matcher(file.name()).matches()) {
            return file;
        }
        String shown = folder.resolve(GoString.text(file.name())).toString();
        return file.holding(filler().inYaml(
                        shown, file.content(), file.name().endsWith(LoadedChart.METADATA) ? this::version : null));
    }

    /** The text of values.yaml with a value set. Call it inside {@link Budget#run}. */
    String set(Path valuesFile, String content, ChartValue value, BuildLog log) {
        ValueSetter setter = new ValueSetter(valuesFile.toString(), content, value.key());
        String text = filler().inText(value.text());
        boolean isTyped =
                switch (value.type()) {
                    case TEXT -> false;
                    case NUMBER_OR_BOOLEAN -> true;
                    case INFERRED -> !text.equals(projectVersion) && isTypedInPlaceOf(setter.earlier(), text);
                };
        String edited = setter.setTo(isTyped ? text : YamlScalars.quoted(text));
        if (setter.isUndeclared()) {
            log.warn("chartValues adds " + value.key() + ", which " + valuesFile + " does not have");
        }
        filler().firstOtherIn(text)
                .ifPresent(left -> log.warn("chartValues sets " + value.key() + " to text with " + left
                        + " in it, which the build has not filled in"));
        return edited;
    }

    /** A fraction that would lose a zero, such as 1.10, stays text. */
    private static boolean isTypedInPlaceOf(@Nullable Object earlier, String text) {
        return !(earlier instanceof String)
                && (YamlScalars.isWholeNumberOrBoolean(text)
                        || (earlier instanceof Double && text.matches("-?(?:0|[1-9]\\d{0,6})\\.\\d{0,7}[1-9]")));
    }

    private PlaceholderFiller filler() {
        return new PlaceholderFiller(placeholders, properties);
    }
}
