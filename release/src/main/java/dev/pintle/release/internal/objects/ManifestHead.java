package dev.pintle.release.internal.objects;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import java.util.HashMap;
import java.util.Map;

/** What Helm reads of a rendered document before it is an object. A number serves there as text. */
public record ManifestHead(String apiVersion, Map<String, String> annotations) {
    /** The document is one that rendering has accepted. */
    public static ManifestHead of(String document) {
        return Budget.run(() -> {
            YamlFields head = YamlFields.of(Yaml.readTyped(GoString.of(document), null), "util.SimpleHead");
            Map<String, String> annotations = new HashMap<>();
            head.object("metadata")
                    .stringMap("annotations")
                    .forEach((key, value) -> annotations.put(GoString.text(key), GoString.text(value)));
            return new ManifestHead(GoString.text(head.string("apiVersion")), annotations);
        });
    }
}
