package dev.pintle.repository.internal.web;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.http.NetworkFailure;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Takes in one answer's body, within the request's limit. Of a failure's body it keeps only the start. */
final class LimitedBody {
    private static final int FAILURE_BYTES = 1 << 16;

    private LimitedBody() {}

    /** The body, or nothing if it has gone into the request's file. An {@link IOException} is the network's. */
    static byte[] read(WebRequest call, HttpResponse response, WebClient.Progress progress) throws IOException {
        if (response.status() / 100 != 2) {
            return response.body().readNBytes(FAILURE_BYTES);
        }
        Path file = call.file;
        ByteArrayOutputStream memory = new ByteArrayOutputStream();
        try (OutputStream out = file == null ? memory : Files.newOutputStream(file)) {
            copy(call, response, out, call.label.isEmpty() ? (label, done, total) -> {} : progress);
        } catch (NetworkFailure | InterruptedIOException e) {
            throw e;
        } catch (IOException e) {
            Interruption.check();
            throw new OperationFailure(
                    GoString.text(Failure.writing(requireNonNull(file), e).getMessage()));
        }
        return memory.toByteArray();
    }

    private static void copy(WebRequest call, HttpResponse response, OutputStream out, WebClient.Progress progress)
            throws IOException {
        long total = response.header("Content-Length").stream()
                .filter(length -> length.matches("\\d{1,18}"))
                .mapToLong(Long::parseLong)
                .findFirst()
                .orElse(-1);
        byte[] part = new byte[1 << 16];
        long received = 0;
        for (int count; (count = response.body().read(part)) >= 0; ) {
            received += count;
            if (Math.max(received, total) > (long) call.limitInMebibytes << 20) {
                throw new OperationFailure("the answer is larger than the limit of " + call.limitInMebibytes + " MiB");
            }
            out.write(part, 0, count);
            progress.received(call.label, received, total);
        }
        progress.received(call.label, received, received);
    }
}
