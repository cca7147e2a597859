package dev.pintle.chart;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.compose.ComposedChart;
import dev.pintle.chart.internal.compose.SubchartConditions.Decision;
import dev.pintle.chart.internal.load.Dependency;
import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A subchart as some values leave it, or a dependency for which {@code charts/} has none. */
public final class Subchart {
    private final String name;
    private final String key;
    private final String version;
    private final boolean isEnabled;
    private final String reason;
    private final @Nullable Location location;
    private final List<Subchart> subcharts;

    private Subchart(String name, String key, String version, Decision state, List<Subchart> subcharts) {
        this.name = GoString.text(name);
        this.key = GoString.text(key);
        this.version = GoString.text(version);
        this.isEnabled = state.isOn();
        this.reason = GoString.text(state.cause());
        this.location = Location.of(state.origin());
        this.subcharts = subcharts;
    }

    /** @param switches by the dotted path of the subchart's values, of which the prefix is the parent's part */
    static List<Subchart> allOf(
            ComposedChart parent, String prefix, Map<String, Decision> switches, boolean isParentOn) {
        List<Dependency> declared =
                requireNonNullElse(parent.source().metadata().dependencies(), List.of());
        List<Subchart> all = new ArrayList<>();
        for (ComposedChart chart : parent.subcharts()) {
            Metadata metadata = chart.source().metadata();
            String path = prefix + chart.name();
            Decision state = isParentOn
                    ? switches.getOrDefault(path, unswitched(metadata, declared))
                    : new Decision(false, "its parent is off", null);
            all.add(new Subchart(
                    metadata.name(),
                    chart.name(),
                    metadata.version(),
                    state,
                    allOf(chart, path + ".", switches, state.isOn())));
        }
        for (Dependency missing : parent.source().missingDependencies()) {
            Decision state = new Decision(false, "it is missing from charts/", missing.position());
            all.add(new Subchart(missing.name(), missing.key(), missing.version(), state, List.of()));
        }
        return List.copyOf(all);
    }

    private static Decision unswitched(Metadata chart, List<Dependency> declared) {
        List<Dependency> namesakes = declared.stream()
                .filter(each -> each.name().equals(chart.name()))
                .toList();
        if (namesakes.isEmpty() || namesakes.stream().anyMatch(each -> each.isMetBy(chart))) {
            return new Decision(true, namesakes.isEmpty() ? "it is in charts/, though not in Chart.yaml" : "", null);
        }
        Dependency unmet = namesakes.get(0);
        return new Decision(
                true,
                "it is out of the range " + Quoting.quote(unmet.version())
                        + (unmet.alias().isEmpty()
                                ? ""
                                : ", so the alias " + unmet.alias() + " and its condition are ignored"),
                unmet.position());
    }

    /** As its Chart.yaml has it. */
    public String name() {
        return name;
    }

    /** The name that its parent gives it, if that differs from its own. */
    public Optional<String> alias() {
        return key.equals(name) ? Optional.empty() : Optional.of(key);
    }

    /** For one that is missing, the range that is asked for. */
    public String version() {
        return version;
    }

    public boolean isEnabled() {
        return isEnabled;
    }

    /** What decided that, such as {@code condition redis.enabled is false}. Empty if nothing had a say. */
    public Optional<String> reason() {
        return reason.isEmpty() ? Optional.empty() : Optional.of(reason);
    }

    /** Where that is written. */
    public Optional<Location> location() {
        return Optional.ofNullable(location);
    }

    public List<Subchart> subcharts() {
        return subcharts;
    }

    @Override
    public String toString() {
        return name + " " + version + alias().map(alias -> " as " + alias).orElse("");
    }
}
