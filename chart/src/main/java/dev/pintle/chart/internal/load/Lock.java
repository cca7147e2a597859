package dev.pintle.chart.internal.load;

import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chart.lock. Rendering ignores it, but it must be well formed, and a release record holds it.
 *
 * @param generated RFC 3339
 * @param dependencies null when absent
 */
public record Lock(
        String generated, String digest, @Nullable List<Dependency> dependencies) {
    static Lock read(YamlFields fields) {
        String digest = fields.string("digest");
        List<Dependency> dependencies =
                fields.objects("dependencies").stream().map(Dependency::read).toList();
        GoTime generated = fields.has("generated")
                ? GoTime.parse(GoTime.RFC_3339, fields.string("generated"), Zone.UTC)
                : GoTime.ZERO;
        return new Lock(generated.marshalled(), digest, fields.has("dependencies") ? dependencies : null);
    }
}
