package dev.pintle.support.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.concurrent.Workers;
import dev.pintle.support.internal.report.FailureKind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Connects to whichever address of a name answers first. Its sockets are channels, so an interrupt ends any wait on them. */
final class TcpDialer {
    /** How long an address is tried alone before the next one joins it (RFC 8305). Go waits as long before the other family. */
    private static final Duration HEAD_START = Duration.ofMillis(300);

    private TcpDialer() {}

    static SocketChannel connect(Address peer, Duration timeout, Dialer.Holder holder) throws IOException {
        Deadline deadline = Deadline.after(timeout);
        try {
            return connect(addressesOf(peer.bareHost(), deadline, holder), peer.port(), deadline, holder);
        } catch (IOException e) {
            throw new NetworkFailure(
                    NetworkFailure.Kind.NOT_CONNECTED,
                    deadline.hasPassed() ? FailureKind.TIMEOUT : FailureKind.UNAVAILABLE,
                    "dial tcp " + peer.hostAndPort() + ": " + e.getMessage(),
                    e);
        }
    }

    /** The system's resolver heeds neither a timeout nor an interrupt, so it gets a thread of its own. */
    private static List<InetAddress> addressesOf(String host, Deadline deadline, Dialer.Holder holder)
            throws IOException {
        Optional<InetAddress> literal = IpAddresses.parse(host);
        if (literal.isPresent()) {
            return List.of(literal.get());
        }
        FutureTask<InetAddress[]> lookup = new FutureTask<>(() -> InetAddress.getAllByName(host));
        holder.hold(() -> lookup.cancel(false));
        Workers.start("pintle-lookup", lookup);
        try {
            return List.of(lookup.get(deadline.nanosLeft(), TimeUnit.NANOSECONDS));
        } catch (InterruptedException e) {
            throw Interruption.raise();
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException(
                    "lookup " + host + (e instanceof TimeoutException ? ": i/o timeout" : ": no such host"), e);
        }
    }

    static SocketChannel connect(List<InetAddress> addresses, int port, Deadline deadline, Dialer.Holder holder)
            throws IOException {
        Deque<InetAddress> untried = new ArrayDeque<>(addresses);
        List<SocketChannel> trying = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        SocketChannel winner = null;
        try (Selector selector = Selector.open()) {
            holder.hold(selector);
            while (winner == null) {
                Interruption.check();
                if (deadline.hasPassed() || (untried.isEmpty() && trying.isEmpty())) {
                    throw new IOException(
                            faults.isEmpty() || deadline.hasPassed() ? "i/o timeout" : "connect: " + faults.get(0));
                }
                try {
                    if (!untried.isEmpty()) {
                        trying.add(start(new InetSocketAddress(untried.remove(), port), selector));
                    }
                    winner = firstConnected(trying);
                    if (winner == null) {
                        selector.select(
                                untried.isEmpty()
                                        ? Math.max(1, deadline.nanosLeft() / 1_000_000)
                                        : HEAD_START.toMillis());
                        selector.selectedKeys().clear();
                        winner = firstConnected(trying);
                    }
                } catch (IOException | UnsupportedAddressTypeException e) {
                    faults.add(requireNonNullElse(e.getMessage(), "address family not supported")
                            .toLowerCase(Locale.ROOT));
                }
            }
        } finally {
            trying.remove(winner);
            trying.forEach(Connection::closeQuietly);
        }
        winner.configureBlocking(true);
        return winner;
    }

    private static SocketChannel start(InetSocketAddress address, Selector selector) throws IOException {
        SocketChannel channel = SocketChannel.open();
        try {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            channel.connect(address);
            channel.register(selector, SelectionKey.OP_CONNECT);
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    /** An attempt that has failed is dropped from the list, and its failure thrown. */
    private static @Nullable SocketChannel firstConnected(List<SocketChannel> trying) throws IOException {
        for (SocketChannel channel : List.copyOf(trying)) {
            try {
                if (channel.finishConnect()) {
                    return channel;
                }
            } catch (IOException e) {
                trying.remove(channel);
                throw e;
            }
        }
        return null;
    }
}
