package dev.pintle.library;

import dev.pintle.chart.SchemaFetcher;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.RepositoryException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;

/** See {@link Charts#schemaFetcher}. */
record SchemaDownloads(Pintle pintle) implements SchemaFetcher {
    private static final int TIMEOUT_SECONDS = 15;
    private static final int MAX_BYTES = 64 << 20;

    @Override
    public byte[] fetch(URI uri) throws IOException {
        if ("file".equals(uri.getScheme())) {
            return read(Path.of(uri));
        }
        try (Repositories web = pintle.newRepositories()
                .timeout(Duration.ofSeconds(TIMEOUT_SECONDS))
                .build()) {
            return web.read(uri.toString());
        } catch (RepositoryException e) {
            throw new IOException(e.getMessage() + ". --skip-schema-validation renders without the schema", e);
        }
    }

    private static byte[] read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
            }
            return bytes;
        } catch (NoSuchFileException e) {
            throw new IOException(
                    "no such file. As in Helm, a relative $ref starts at the root of this machine, not in the chart",
                    e);
        }
    }
}
