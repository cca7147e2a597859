package dev.pintle.cli.command.release;

import dev.pintle.cli.command.Command;
import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.options.Services;
import dev.pintle.cli.options.Settings;
import dev.pintle.cli.output.OutputFormat;
import dev.pintle.cli.output.TimeLayouts;
import dev.pintle.release.ApplyMethod;
import dev.pintle.release.Release;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code pintle get metadata}. */
public final class GetMetadataCommand implements Command {
    @Override
    public Usage usage() {
        return new Usage(
                "RELEASE",
                OperandCount.exactly(1),
                "pintle get metadata shop -o json",
                new FlagGroup("Flags", StoredRelease.REVISION, OutputFormat.FLAG));
    }

    @Override
    public void run(Arguments arguments, Invocation invocation, Services services) throws IOException {
        Release release = StoredRelease.read(services);
        Map<String, @Nullable Object> fields = fields(release, services.settings());
        OutputFormat.of(arguments).print(invocation, () -> fields, () -> table(release, fields));
    }

    private static Map<String, @Nullable Object> fields(Release release, Settings settings) {
        Map<String, String> labels = StoredRelease.labels(release, settings.arguments());
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("name", release.name());
        fields.put("chart", release.chartName());
        fields.put("version", release.chartVersion());
        fields.put("appVersion", release.appVersion());
        fields.put("annotations", release.chartMetadata().get("annotations"));
        fields.put("labels", labels.isEmpty() ? null : labels);
        fields.put("dependencies", release.chartMetadata().get("dependencies"));
        fields.put("namespace", release.namespace());
        fields.put("revision", release.revision());
        fields.put("status", release.status().toString());
        fields.put(
                "deployedAt",
                TimeLayouts.format(
                        release.lastDeployed().orElse(TimeLayouts.ZERO), TimeLayouts.RFC_3339, settings.invocation()));
        fields.put("applyMethod", release.toMap().get("apply_method"));
        fields.values().removeIf(Objects::isNull);
        return fields;
    }

    private static String table(Release release, Map<String, @Nullable Object> fields) {
        String method = release.applyMethod()
                .map(known -> known == ApplyMethod.SERVER_SIDE ? "server-side apply" : "client-side apply")
                .orElse("client-side apply (defaulted)");
        return "NAME: " + release.name()
                + "\nCHART: " + release.chartName()
                + "\nVERSION: " + release.chartVersion()
                + "\nAPP_VERSION: " + release.appVersion()
                + "\nANNOTATIONS: " + pairs(fields.get("annotations"))
                + "\nLABELS: " + pairs(fields.get("labels"))
                + "\nDEPENDENCIES: " + names(fields.get("dependencies"))
                + "\nNAMESPACE: " + release.namespace()
                + "\nREVISION: " + release.revision()
                + "\nSTATUS: " + release.status()
                + "\nDEPLOYED_AT: " + fields.get("deployedAt")
                + "\nAPPLY_METHOD: " + method + "\n";
    }

    /** Helm sorts whole pairs, so {@code a.b=1} comes before {@code a=2}. */
    private static String pairs(@Nullable Object map) {
        return map instanceof Map<?, ?> entries
                ? entries.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue())
                        .sorted()
                        .collect(Collectors.joining(","))
                : "";
    }

    private static String names(@Nullable Object list) {
        return list instanceof List<?> dependencies
                ? dependencies.stream()
                        .map(each -> String.valueOf(((Map<?, ?>) each).get("name")))
                        .sorted()
                        .collect(Collectors.joining(","))
                : "";
    }
}
