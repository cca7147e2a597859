package dev.pintle.repository.internal.index;

import dev.pintle.chart.internal.load.ChartShapes;
import dev.pintle.chart.internal.yaml.GoShape;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields that Helm knows in an index. It refuses any other in YAML, and so must whoever shares its cache. */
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

    static void checkTop(@Nullable Object top) {
        check(TOP, top, true);
    }

    static void checkRow(@Nullable Object row, boolean refusesUnknown) {
        check(ROW, row, refusesUnknown);
    }

    private static void check(GoShape.Fields shape, @Nullable Object value, boolean refusesUnknown) {
        shape.misfitAsJson(value, refusesUnknown, NOWHERE).ifPresent(misfit -> {
            throw new GoError(GoShape.Misfit.IN_YAML + misfit.getMessage());
        });
    }
}
