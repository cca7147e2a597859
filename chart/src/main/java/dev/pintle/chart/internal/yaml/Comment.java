package dev.pintle.chart.internal.yaml;

/** One line of comment, from its {@code #} on. */
record Comment(int line, int column, String text) {
    long place() {
        return place(line, column);
    }

    /** A number that grows along the text. */
    static long place(int line, int column) {
        return ((long) line << Integer.SIZE) + column;
    }
}
