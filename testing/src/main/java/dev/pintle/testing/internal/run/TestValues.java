package dev.pintle.testing.internal.run;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.NestedMaps;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.testing.internal.suite.TestSetup;
import dev.pintle.testing.internal.yaml.JsonValues;
import dev.pintle.testing.internal.yaml.YamlDocument;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Merges the values that a test gives. Each file is read once. Thread-safe. */
public final class TestValues {
    private final Path workingFolder;
    private final Map<Path, Dict> files = new ConcurrentHashMap<>();

    public TestValues(Path workingFolder) {
        this.workingFolder = workingFolder;
    }

    /** As the top chart gets them. Those of a subchart's suite go under its name, with their {@code global} at the top too. */
    Dict of(TestSetup setup, String chartPath) {
        Dict values = ofFiles(setup.valuesFiles());
        setup.sets().forEach(set -> NestedMaps.overwrite(values, asJson(set)));
        Dict scoped = values;
        List<String> names = GoString.split(chartPath, "/charts/");
        for (int i = names.size() - 1; i > 0; i--) {
            scoped = GoValues.deepCopyOf(values.pick(List.of("global"))).put(names.get(i), scoped);
        }
        return scoped;
    }

    public Dict ofFiles(List<Path> paths) {
        Dict values = new Dict();
        paths.forEach(path -> NestedMaps.overwrite(values, asJson(files.computeIfAbsent(path, this::read))));
        return values;
    }

    private Dict read(Path file) {
        YamlDocument document = YamlDocument.read(workingFolder.resolve(file), GoString.of(file.toString()));
        Object content = document.decode(document.root());
        if (content != null && !(content instanceof Dict)) {
            throw new Failure("a values file must hold a map", document.positionOf(document.root()));
        }
        return content instanceof Dict values ? values : new Dict();
    }

    private static Dict asJson(Dict values) {
        return (Dict) requireNonNull(JsonValues.of(values, Int::toDouble));
    }
}
