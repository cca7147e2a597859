package dev.pintle.repository.internal.index;

import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.chart.internal.load.MetadataFormat;
import dev.pintle.chart.internal.yaml.YamlFields;
import dev.pintle.gotemplate.internal.time.GoTime;
import dev.pintle.gotemplate.internal.time.Zone;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;

/** One row of an index, whole: a chart's metadata, and the index's own fields among the rest. */
record IndexRow(Metadata metadata, YamlFields fields) {
    /** As Helm writes it. */
    Dict toDict() {
        Dict row = MetadataFormat.of(metadata)
                .put("urls", fields.has("urls") ? Slice.of(fields.strings("urls")) : null)
                .put("created", created().marshalled())
                .put("removed", fields.bool("removed"));
        List.of("digest", "checksum", "engine", "tillerVersion", "url")
                .forEach(name -> row.put(name, fields.string(name)));
        return MetadataFormat.withoutEmpty(row, "urls");
    }

    GoTime created() {
        return fields.has("created") ? GoTime.parse(GoTime.RFC_3339, fields.string("created"), Zone.UTC) : GoTime.ZERO;
    }
}
