package dev.pintle.release.internal.patch;

import dev.pintle.net.internal.json.Tree;

/** One place in the old manifest, the new manifest and the live object. */
record Versions(Tree original, Tree modified, Tree live) {
    Versions at(String name) {
        return new Versions(original.at(name), modified.at(name), live.at(name));
    }

    /** As if the cluster were up to date, which leaves only what the new manifest dropped. */
    Versions removalsOnly() {
        return new Versions(original, modified, modified);
    }

    /** A map that the manifest has dropped counts as emptied if others have keys in it, so that those stay. */
    Versions withSharedMapsEmptied(MergeSchema schema) {
        Tree wanted = modified;
        for (String name : original.fields().keySet()) {
            if (!modified.fields().containsKey(name)
                    && !original.fields(name)
                            .keySet()
                            .containsAll(live.fields(name).keySet())
                    && schema.field(name).isFreeFormMap()) {
                wanted = wanted.with(name, Tree.EMPTY);
            }
        }
        return new Versions(original, wanted, live);
    }
}
