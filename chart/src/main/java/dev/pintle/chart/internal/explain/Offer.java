package dev.pintle.chart.internal.explain;

import dev.pintle.gotemplate.internal.value.Dict;

/** What one file or flag gave for one key. */
public record Offer(Route route, Dict.Entry entry, boolean isPartOfList) {
    /** The public {@code ValueOrigin.Route} has these by name. */
    public enum Route {
        IMPORT,
        SUBCHART_DEFAULT,
        DEFAULT,
        FILE,
        ASSIGNMENT,
        GLOBAL
    }

    Offer by(Route other) {
        return new Offer(other, entry, isPartOfList);
    }
}
