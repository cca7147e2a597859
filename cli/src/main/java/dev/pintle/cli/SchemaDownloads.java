package dev.pintle.cli;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Gets what a schema's {@code $ref} names, from the places that Helm does: the web, and this machine's files. */
final class SchemaDownloads {
    private static final int TIMEOUT_MILLIS = 15_000;
    private static final int MAX_BYTES = 32 << 20;

    private SchemaDownloads() {}

    static byte[] fetch(URI uri) throws IOException {
        try (InputStream in = open(uri)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new IOException(
                    "no such file. As in Helm, a relative $ref starts at the root of this machine, not in the chart",
                    e);
        } catch (FileNotFoundException e) {
            throw new IOException("the server has no such document", e);
        } catch (UnknownHostException e) {
            throw new IOException("no such host. --skip-schema-validation renders without the schema", e);
        }
    }

    private static InputStream open(URI uri) throws IOException {
        if ("file".equals(uri.getScheme())) {
            return Files.newInputStream(Path.of(uri));
        } else if (!"http".equals(uri.getScheme()) && !"https".equals(uri.getScheme())) {
            throw new IOException("only http, https and file references can be followed");
        }
        URLConnection connection = uri.toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setRequestProperty("Accept", "application/schema+json, application/json, */*");
        return connection.getInputStream();
    }
}
