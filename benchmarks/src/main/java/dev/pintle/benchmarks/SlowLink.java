package dev.pintle.benchmarks;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Makes a local server seem far away: all that is sent to it arrives late. It passes TLS on unread, so each client
 * keeps its own HTTP version and pays for its own handshakes.
 */
final class SlowLink implements AutoCloseable {
    private static final int BACKLOG = 100;

    private final URI server;
    private final Duration delay;
    private final ServerSocket entrance;

    SlowLink(URI server, Duration delay) {
        this.server = server;
        this.delay = delay;
        try {
            this.entrance = new ServerSocket(0, BACKLOG, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Background.THREADS.execute(() -> untilHungUp(this::acceptAll));
    }

    URI address() {
        return URI.create(server.getScheme() + "://" + Loopback.HOST + ":" + entrance.getLocalPort());
    }

    private void acceptAll() throws IOException {
        while (!entrance.isClosed()) {
            Socket near = entrance.accept();
            Background.THREADS.execute(() -> untilHungUp(() -> relay(near)));
        }
    }

    private void relay(Socket near) throws IOException {
        try (near;
                Socket far = new Socket(server.getHost(), server.getPort())) {
            near.setTcpNoDelay(true);
            far.setTcpNoDelay(true);
            Background.THREADS.execute(() -> untilHungUp(() -> {
                try (near) {
                    far.getInputStream().transferTo(near.getOutputStream());
                }
            }));
            sendLate(near, far);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A write fails only once a side has hung up.
    private void sendLate(Socket from, Socket to) throws IOException {
        ScheduledExecutorService courier = Executors.newSingleThreadScheduledExecutor();
        try {
            byte[] buffer = new byte[1 << 16];
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                byte[] piece = Arrays.copyOf(buffer, count);
                courier.schedule(
                        () -> untilHungUp(() -> to.getOutputStream().write(piece)), delay.toNanos(), NANOSECONDS);
            }
        } finally {
            courier.shutdownNow();
        }
    }

    private interface Traffic {
        void flow() throws IOException;
    }

    private static void untilHungUp(Traffic traffic) {
        try {
            traffic.flow();
        } catch (IOException hungUp) {
            // That is how every connection ends.
        }
    }

    @Override
    public void close() {
        untilHungUp(entrance::close);
    }
}
