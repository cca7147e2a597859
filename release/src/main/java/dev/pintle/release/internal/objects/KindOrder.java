package dev.pintle.release.internal.objects;

import dev.pintle.chart.internal.manifest.InstallOrder;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Helm's order between kinds. */
public final class KindOrder {
    /** Mostly the reverse of installing, but what routes traffic goes before what serves it. */
    private static final List<String> UNINSTALL = uninstallOrder();

    private KindOrder() {}

    /** The runs of one kind, each of which may be worked on at once. */
    public static List<List<KubeObject>> runs(List<KubeObject> objects) {
        return runs(objects, object -> object);
    }

    public static <T> List<List<T>> runs(List<T> items, Function<T, KubeObject> objectOf) {
        List<List<T>> runs = new ArrayList<>();
        String kind = null;
        for (T item : items) {
            if (!objectOf.apply(item).type().kind().equals(kind)) {
                kind = objectOf.apply(item).type().kind();
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(item);
        }
        return runs;
    }

    /** Kinds that Helm does not know go last, by name. */
    public static List<JsonValue> forUninstall(List<JsonValue> documents) {
        Comparator<String> order = Comparator.<String, Integer>comparing(UNINSTALL::indexOf, Integer::compareUnsigned)
                .thenComparing(Comparator.naturalOrder());
        return documents.stream()
                .sorted(Comparator.comparing(document -> document.text("kind"), order))
                .toList();
    }

    private static List<String> uninstallOrder() {
        List<String> kinds = new ArrayList<>(InstallOrder.kinds());
        Collections.reverse(kinds);
        kinds.remove("Service");
        kinds.add(kinds.indexOf("IngressClass") + 1, "Service");
        return List.copyOf(kinds);
    }
}
