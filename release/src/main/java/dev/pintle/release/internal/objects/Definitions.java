package dev.pintle.release.internal.objects;

import dev.pintle.net.internal.json.Tree;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What CustomResourceDefinitions add to a cluster. */
public final class Definitions {
    private Definitions() {}

    /** The {@code group/version} and {@code group/version/Kind} of each served version. Other objects add nothing. */
    public static Set<String> servedBy(List<KubeObject> objects) {
        Set<String> served = new TreeSet<>();
        for (KubeObject object : objects) {
            Tree spec = object.type().isDefinition() ? object.body().at("spec") : Tree.MISSING;
            for (Tree version : spec.items("versions")) {
                if (version.isTrue("served")) {
                    String apiVersion = spec.text("group") + "/" + version.text("name");
                    served.add(apiVersion);
                    served.add(apiVersion + "/" + spec.text("names", "kind"));
                }
            }
        }
        return served;
    }
}
