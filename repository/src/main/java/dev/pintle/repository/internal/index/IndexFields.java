package dev.pintle.repository.internal.index;

import dev.pintle.chart.internal.load.ChartShapes;
import dev.pintle.chart.internal.yaml.GoShape;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields that Helm knows in an index. It refuses the whole index for one of the wrong type, or in YAML for any other. */
final class IndexFields {
    private static final Position NOWHERE = new Position("", 1, 1);
    private static final GoShape.Fields TOP = ChartShapes.struct(
            "repo.IndexFile",
            "generated",
            Map.of(
                    "apiVersion",
                    GoShape.ANY,
                    "entries",
                    GoShape.ANY,
                    "publicKeys",
                    GoShape.ANY,
                    "annotations",
                    GoShape.ANY,
                    "serverInfo",
                    GoShape.ANY));
    private static final GoShape.Fields ROW = row();

    private IndexFields() {}

    private static GoShape.Fields row() {
        Map<String, GoShape> fields = new HashMap<>(ChartShapes.METADATA.fields());
        fields.put("urls", new GoShape.ListOf(GoShape.STRING));
        fields.put("removed", GoShape.BOOL);
        return ChartShapes.struct("repo.ChartVersion", "created digest checksum engine tillerVersion url", fields);
    }

    /** Helm's words for the first thing at the top that it refuses. */
    static Optional<String> misfitAtTop(@Nullable Object top) {
        return TOP.misfitAsJson(top, true, NOWHERE).map(GoShape.Misfit::getMessage);
    }

    static Optional<String> misfitInRow(@Nullable Object row, boolean refusesUnknown) {
        return ROW.misfitAsJson(row, refusesUnknown, NOWHERE).map(GoShape.Misfit::getMessage);
    }

    /** Whether the row can be read if numbers and booleans serve as text. A version cannot: 1.10 would become 1.1. */
    static boolean isReadable(@Nullable Object row) {
        return ROW.misfit(row, false, NOWHERE).isEmpty()
                && !(row instanceof Dict fields && fields.get("version") instanceof Double);
    }
}
