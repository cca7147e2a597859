package dev.pintle.repository.internal.index;

import dev.pintle.chart.internal.load.ChartYamlTypes;
import dev.pintle.chart.internal.yaml.TargetType;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields that Helm knows in an index. It refuses the whole index for one of the wrong type, or in YAML for any other. */
final class IndexFields {
    private static final Position NOWHERE = new Position("", 1, 1);
    private static final TargetType.Fields TOP = ChartYamlTypes.struct(
            "repo.IndexFile",
            "generated",
            Map.of(
                    "apiVersion",
                    TargetType.ANY,
                    "entries",
                    TargetType.ANY,
                    "publicKeys",
                    TargetType.ANY,
                    "annotations",
                    TargetType.ANY,
                    "serverInfo",
                    TargetType.ANY));
    private static final TargetType.Fields ROW = row();

    private IndexFields() {}

    private static TargetType.Fields row() {
        Map<String, TargetType> fields = new HashMap<>(ChartYamlTypes.METADATA.fields());
        fields.put("urls", new TargetType.ListOf(TargetType.STRING));
        fields.put("removed", TargetType.BOOL);
        return ChartYamlTypes.struct("repo.ChartVersion", "created digest checksum engine tillerVersion url", fields);
    }

    /** Helm's words for the first thing at the top that it refuses. */
    static Optional<String> misfitAtTop(@Nullable Object top) {
        return TOP.mismatchAsJson(top, true, NOWHERE).map(TargetType.Mismatch::getMessage);
    }

    static Optional<String> misfitInRow(@Nullable Object row, boolean refusesUnknown) {
        return ROW.mismatchAsJson(row, refusesUnknown, NOWHERE).map(TargetType.Mismatch::getMessage);
    }

    /** Whether the row can be read if numbers and booleans serve as text. A version cannot: 1.10 would become 1.1. */
    static boolean isReadable(@Nullable Object row) {
        return ROW.mismatch(row, false, NOWHERE).isEmpty()
                && !(row instanceof Dict fields && fields.get("version") instanceof Double);
    }
}
