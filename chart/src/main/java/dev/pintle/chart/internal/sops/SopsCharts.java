package dev.pintle.chart.internal.sops;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.Composition;
import dev.pintle.chart.internal.load.LoadedChart;
import dev.pintle.chart.internal.render.ParseCache;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.valueusage.KeyReads;
import dev.pintle.chart.internal.valueusage.ValueUsageAnalysis;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the charts that pass encrypted values on, as to an operator in the cluster, from those that need plain text. */
public final class SopsCharts {
    /** A key that no template knows. One that reads it goes through all values, and so has not singled out the metadata. */
    private static final String BYSTANDER = "not sops";

    private static final String SEALED = "ENC[AES256_GCM";
    private static final String SEALED_IN_BASE64 = "RU5DW0FFUzI1Nl9HQ00";

    /** Found in a Secret or a workload. */
    private static final Pattern NEEDS_PLAIN_TEXT = Pattern.compile("kind\"?: *\"?Secret\\b|\\bcontainers\"?:");

    private SopsCharts() {}

    /**
     * Whether a template singles out the metadata under {@code .Values.sops}. One that reads all values at once, as for a
     * checksum, does not. Nor does one that keeps settings of its own under that key.
     *
     * @param asWritten the user's values, not decrypted
     */
    public static boolean readsMetadata(LoadedChart chart, ParseCache cache, Dict asWritten) {
        if (!mentionsSops(chart)) {
            return false;
        }
        Dict metadata = probeFor(chart);
        Position bystander = Position.outsideFiles(BYSTANDER, 0);
        Set<Position> fields = new HashSet<>();
        metadata.entries().forEach(field -> fields.add(field.getValue().origin()));
        Dict values = GoValues.deepCopyOf(asWritten)
                .put(SopsMetadata.KEY, metadata)
                .put(BYSTANDER, new Dict().putEntry("mac", new Dict.Entry("mac", bystander)));
        Set<Position> suspects = new HashSet<>(fields);
        suspects.add(bystander);
        ComposedChart enabled = Composition.of(chart, values, Warnings.IGNORED).chart();
        KeyReads reads =
                ValueUsageAnalysis.of(Composition.withAllSubcharts(chart, values), enabled, cache, suspects, true);
        Predicate<Position> isRead = key -> !reads.isUnread(key) && !reads.isInDoubt(key);
        return fields.stream().anyMatch(isRead) && !isRead.test(bystander);
    }

    private static boolean mentionsSops(LoadedChart chart) {
        return chart.templates().stream().anyMatch(file -> file.content().contains(SopsMetadata.KEY))
                || chart.subcharts().stream().anyMatch(SopsCharts::mentionsSops);
    }

    /** The fields of the metadata, each with an origin of its own. Those that the chart has a default for are its own. */
    private static Dict probeFor(LoadedChart chart) {
        List<String> names = new ArrayList<>(SopsMetadata.RECIPIENT_KINDS);
        names.addAll(List.of("key_groups", "lastmodified", "version", "mac"));
        Dict own = chart.defaults().get(SopsMetadata.KEY) instanceof Dict map ? map : new Dict();
        Dict probe = new Dict();
        for (String name : names) {
            if (name.equals("mac") || !own.has(name)) {
                Object value = SopsMetadata.RECIPIENT_KINDS.contains(name) ? Slice.of(List.of()) : name;
                probe.putEntry(name, new Dict.Entry(value, Position.outsideFiles(SopsMetadata.KEY, probe.size())));
            }
        }
        return probe;
    }

    /**
     * Fails if values that were not decrypted have been rendered in the place of plain text. An operator needs the metadata
     * to decrypt them, so output with none of that is of no use to one.
     *
     * @param given the user's values, as the templates got them
     */
    public static void refuseStrandedCiphertext(
            LoadedChart chart, ParseCache cache, Dict given, Collection<String> outputs) {
        if (!SopsFile.hasMetadata(given) || !(given.get(SopsMetadata.KEY) instanceof Dict metadata)) {
            return;
        }
        List<String> marks = Stream.of("mac", "lastmodified", "version")
                .map(metadata::get)
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .toList();
        List<String> sealed = outputs.stream()
                .filter(output -> output.contains(SEALED) || output.contains(SEALED_IN_BASE64))
                .toList();
        if (sealed.isEmpty()
                || outputs.stream().anyMatch(output -> marks.stream().anyMatch(output::contains))) {
            return;
        } else if (!readsMetadata(chart, cache, given)) {
            throw new Failure(
                    "the values were stored without being decrypted, and would be deployed as they are. Give the file from SOPS again");
        } else if (sealed.stream().anyMatch(NEEDS_PLAIN_TEXT.asPredicate())) {
            throw new Failure(
                    "the chart reads .Values.sops, so it got the values still encrypted, and has put them where plain text is needed."
                            + " To have the file decrypted, give it as secrets://FILE");
        }
    }

    /**
     * Fails if the chart's own values.yaml is encrypted, and one of its encrypted values would reach the templates.
     *
     * @param merged the chart's part of the merged values
     */
    public static void refuseEncryptedDefaults(LoadedChart chart, ParseCache cache, Dict merged) {
        Optional<Position> left = SopsFile.hasMetadata(chart.defaults()) ? Ciphertext.findIn(merged) : Optional.empty();
        if (left.isPresent() && !readsMetadata(chart, cache, merged)) {
            throw new Failure(
                    "the default values of " + chart.metadata().name() + " are encrypted with SOPS, and only the user's"
                            + " values files are decrypted. Give them in one of those",
                    left.get());
        }
    }
}
