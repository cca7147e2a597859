package dev.pintle.chart.internal.yaml.markup;

/** The comments of a node: over it, at the end of its line, and under it. Each may have several lines, or be empty. */
record Remarks(String above, String beside, String below) {
    static final Remarks NONE = new Remarks("", "", "");

    Remarks withAbove(String text) {
        return new Remarks(text, beside, below);
    }

    Remarks withBeside(String text) {
        return new Remarks(above, text, below);
    }

    Remarks withBelow(String text) {
        return new Remarks(above, beside, text);
    }

    /** Keeps only what the newer ones leave empty. */
    Remarks replacedBy(Remarks newer) {
        return new Remarks(
                newer.above.isEmpty() ? above : newer.above,
                newer.beside.isEmpty() ? beside : newer.beside,
                newer.below.isEmpty() ? below : newer.below);
    }
}
