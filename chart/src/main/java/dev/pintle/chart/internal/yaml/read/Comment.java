package dev.pintle.chart.internal.yaml.read;

/** One line of comment, from its {@code #} on. */
public record Comment(int line, int column, String text) {
    public long place() {
        return place(line, column);
    }

    /** A number that grows along the text. */
    public static long place(int line, int column) {
        return ((long) line << Integer.SIZE) + column;
    }
}
