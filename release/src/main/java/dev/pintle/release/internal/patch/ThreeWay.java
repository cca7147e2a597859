package dev.pintle.release.internal.patch;

import dev.pintle.support.internal.json.JsonValue;

/** One place in the old manifest, the new manifest and the live object. */
record ThreeWay(JsonValue original, JsonValue modified, JsonValue live) {
    ThreeWay at(String name) {
        return new ThreeWay(original.at(name), modified.at(name), live.at(name));
    }

    /** As if the cluster were up to date, which leaves only what the new manifest dropped. */
    ThreeWay removalsOnly() {
        return new ThreeWay(original, modified, modified);
    }

    /** A map that the manifest has dropped counts as emptied if others have keys in it, so that those stay. */
    ThreeWay withSharedMapsEmptied(MergeSchema schema) {
        JsonValue wanted = modified;
        for (String name : original.fields().keySet()) {
            if (!modified.fields().containsKey(name)
                    && !original.fields(name)
                            .keySet()
                            .containsAll(live.fields(name).keySet())
                    && schema.field(name).isFreeFormMap()) {
                wanted = wanted.with(name, JsonValue.EMPTY);
            }
        }
        return new ThreeWay(original, wanted, live);
    }
}
