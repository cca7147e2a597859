package dev.pintle.gotemplate.internal.text;

/** A place in a file. Lines and columns count from 1, and columns count bytes. */
public record Position(String file, int line, int column) {
    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
