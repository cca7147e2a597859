package dev.pintle.testing.internal.validate;

import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;

/**
 * One object of a document.
 *
 * @param prefix where it is in the document: at the top, or among the items of a {@code List}
 */
record KubeObject(ParsedDocument document, ValuePath prefix, Dict fields) {
    String apiVersion() {
        return GoString.trimPrefix(Trees.text(fields, "apiVersion"), "/");
    }

    String group() {
        return groupOf(apiVersion());
    }

    String kind() {
        return Trees.text(fields, "kind");
    }

    String name() {
        return Trees.text(fields, "metadata", "name");
    }

    static String groupOf(String apiVersion) {
        return apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
    }
}
