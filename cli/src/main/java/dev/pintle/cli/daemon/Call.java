package dev.pintle.cli.daemon;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The conversation with one client: it takes the request, has the work done, and hands over the output. */
final class Call {
    enum Outcome {
        SERVED,
        DECLINED,
        /** The client went away, or sent nothing that could be read. */
        DROPPED
    }

    /** How long work that was told to stop may take to do so. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final CallPipes pipes;
    private final long client;
    private final CallWork.Shared shared;
    private final Thread thread;
    private final Semaphore piecesCopied = new Semaphore(0);
    private volatile @Nullable CallWork work;
    private volatile boolean isOver;

    Call(CallPipes pipes, long client, CallWork.Shared shared, BiConsumer<Call, Outcome> onEnd) {
        this.pipes = pipes;
        this.client = client;
        this.shared = shared;
        this.thread = new Thread(() -> onEnd.accept(this, run()), "pintle-call");
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** Stops the work. The client runs the command cold if it has seen no output, and otherwise fails. */
    void cancel() {
        CallWork running = work;
        if (running != null) {
            running.cancel();
        }
    }

    private Outcome run() {
        try (pipes) {
            pipes.say("ready");
            InputStream fromClient = pipes.fromClient();
            CallWork started = new CallWork(CallRequest.read(fromClient), client, shared);
            work = started;
            Thread listener = new Thread(() -> listen(fromClient), "pintle-client");
            listener.setDaemon(true);
            listener.start();
            return deliver(started.start());
        } catch (IOException | InterruptedException e) {
            return Outcome.DROPPED;
        } catch (OutOfMemoryError noMoreThreads) {
            // The JVM ends by itself only when its heap is full.
            shared.onFault().run();
            return Outcome.DROPPED;
        } finally {
            stopWork();
        }
    }

    /** The pipe ends when the client does, however that happens. */
    private void listen(InputStream fromClient) {
        try {
            while (fromClient.read() >= 0) {
                piecesCopied.release();
            }
        } catch (IOException closedByTheCall) {
            return;
        }
        synchronized (this) {
            if (!isOver) {
                thread.interrupt();
            }
        }
    }

    private Outcome deliver(HeldOutput output) throws IOException, InterruptedException {
        HeldOutput.Step step = output.take();
        if (step instanceof HeldOutput.Decline) {
            // The cold run must not meet this one's half-written files.
            stopWork();
            pipes.say("cold");
            return Outcome.DECLINED;
        }
        pipes.say("begin");
        step = output.take();
        for (boolean isFirst = true; step instanceof HeldOutput.Text text; isFirst = false) {
            if (!isFirst) {
                piecesCopied.acquire();
            }
            step = deliverPiece(text, output);
        }
        ignoreClientsEnd();
        pipes.say("exit " + ((HeldOutput.Exit) step).code());
        return Outcome.SERVED;
    }

    /** Sends text until the command turns to its other stream or ends, and returns the step that does so. */
    private HeldOutput.Step deliverPiece(HeldOutput.Text first, HeldOutput output)
            throws IOException, InterruptedException {
        try (OutputStream pipe = pipes.openOutput()) {
            pipes.say(first.isError() ? "err" : "out");
            HeldOutput.Step step = first;
            while (step instanceof HeldOutput.Text text && text.isError() == first.isError()) {
                pipe.write(text.bytes());
                step = output.take();
            }
            return step;
        }
    }

    private synchronized void ignoreClientsEnd() {
        isOver = true;
        Thread.interrupted();
    }

    /** Work that does not stop can be ended only with the JVM. */
    private void stopWork() {
        ignoreClientsEnd();
        CallWork running = work;
        work = null;
        try {
            if (running != null) {
                running.cancel();
                if (!running.endsWithin(GRACE)) {
                    shared.onFault().run();
                }
            }
        } catch (InterruptedException e) {
            shared.onFault().run();
        }
    }
}
