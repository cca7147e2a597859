package dev.pintle.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Gets what a schema's {@code $ref} names, from the places that Helm does: the web, and this machine's files. */
final class SchemaDownloads {
    private static final int TIMEOUT_SECONDS = 15;
    private static final int MAX_BYTES = 32 << 20;

    private SchemaDownloads() {}

    static byte[] fetch(URI uri) throws IOException {
        try (InputStream in = open(uri)) {
            // The client's own timeout ends with the headers; this one cuts off a body that stalls.
            CompletableFuture<byte[]> body =
                    CompletableFuture.supplyAsync(() -> read(in), work -> new Thread(work).start());
            return body.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (NoSuchFileException e) {
            throw new IOException(
                    "no such file. As in Helm, a relative $ref starts at the root of this machine, not in the chart",
                    e);
        } catch (ConnectException | TimeoutException e) {
            throw new IOException("no answer from the server. --skip-schema-validation renders without the schema", e);
        } catch (ExecutionException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
    }

    private static byte[] read(InputStream in) {
        try {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
            }
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(String.valueOf(e.getMessage()), e);
        }
    }

    private static InputStream open(URI uri) throws IOException, InterruptedException {
        if ("file".equals(uri.getScheme())) {
            return Files.newInputStream(Path.of(uri));
        } else if (!"http".equals(uri.getScheme()) && !"https".equals(uri.getScheme())) {
            throw new IOException("only http, https and file references can be followed");
        }
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build();
        HttpResponse<InputStream> response = client.send(
                HttpRequest.newBuilder(uri)
                        .timeout(Duration.ofSeconds(TIMEOUT_SECONDS))
                        .build(),
                HttpResponse.BodyHandlers.ofInputStream());
        if (response.statusCode() != 200) {
            response.body().close();
            throw new IOException("the server answered with status " + response.statusCode());
        }
        return response.body();
    }
}
