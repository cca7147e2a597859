package dev.pintle.plugin.internal.run;

import java.io.InputStream;
import java.io.OutputStream;

/**
 * A plugin's standard streams.
 *
 * @param areInherited whether these are the process's own, which a program can be given directly
 */
public record Streams(InputStream in, OutputStream out, OutputStream err, boolean areInherited) {
    public static final Streams NONE = new Streams(
            InputStream.nullInputStream(), OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false);
}
