package dev.pintle.gotemplate.internal.text;

import org.jspecify.annotations.Nullable;

/** A place in a file. Lines and columns count from 1, and columns count bytes. */
public record Position(String file, int line, int column) {
    /** The place of a value that a flag or a program gave. The number tells it from others of the same name. */
    public static Position outsideFiles(String name, int number) {
        return new Position(name, 0, number);
    }

    public boolean isInFile() {
        return line > 0;
    }

    /** Without the column. */
    public String toLine() {
        return isInFile() ? file + ":" + line : file;
    }

    // Written out for the sake of start-up: see docs/performance.md.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Position that && line == that.line && column == that.column && file.equals(that.file);
    }

    @Override
    public int hashCode() {
        return (file.hashCode() * 31 + line) * 31 + column;
    }

    @Override
    public String toString() {
        return isInFile() ? toLine() + ":" + column : file;
    }
}
