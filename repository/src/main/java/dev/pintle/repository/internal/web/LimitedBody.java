package dev.pintle.repository.internal.web;

import static java.util.Objects.requireNonNull;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;

/** Takes in one answer's body, within the call's limit. Of a failure's body it keeps only the start. */
final class LimitedBody implements HttpResponse.BodySubscriber<byte[]> {
    private static final int FAILURE_BYTES = 1 << 16;

    private final WebRequest call;
    private final boolean isWanted;
    private final long total;
    private final WebClient.Progress progress;
    private final ByteArrayOutputStream memory = new ByteArrayOutputStream();
    private final CompletableFuture<byte[]> body = new CompletableFuture<>();
    private OutputStream out = memory;
    private long received;

    LimitedBody(WebRequest call, HttpResponse.ResponseInfo head, WebClient.Progress progress) {
        this.call = call;
        this.isWanted = head.statusCode() / 100 == 2;
        this.total = head.headers().firstValueAsLong("Content-Length").orElse(-1);
        this.progress = isWanted && !call.label.isEmpty() ? progress : (label, done, of) -> {};
    }

    @Override
    public CompletionStage<byte[]> getBody() {
        return body;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void onSubscribe(Flow.Subscription subscription) {
        body.whenComplete((bytes, failure) -> subscription.cancel());
        attempt(() -> out = isWanted && call.file != null ? Files.newOutputStream(call.file) : memory);
        subscription.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
        for (ByteBuffer buffer : buffers) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.get(bytes);
            received += bytes.length;
            if (!isWanted && received > FAILURE_BYTES) {
                onComplete();
            } else if (Math.max(received, total) > (long) call.limitInMebibytes << 20 && isWanted) {
                onError(new OperationFailure(
                        "the answer is larger than the limit of " + call.limitInMebibytes + " MiB"));
            } else if (!body.isDone()) {
                attempt(() -> out.write(bytes));
            }
        }
        progress.received(call.label, received, total);
    }

    @Override
    public void onError(Throwable failure) {
        body.completeExceptionally(failure);
        attempt(out::close);
    }

    @Override
    public void onComplete() {
        attempt(out::close);
        progress.received(call.label, received, received);
        body.complete(memory.toByteArray());
    }

    private interface Writing {
        void run() throws IOException;
    }

    private void attempt(Writing writing) {
        try {
            writing.run();
        } catch (IOException e) {
            body.completeExceptionally(new OperationFailure(
                    GoString.text(Failure.writing(requireNonNull(call.file), e).getMessage())));
        }
    }
}
