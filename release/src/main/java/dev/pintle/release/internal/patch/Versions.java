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
}
