package dev.pintle.support.internal.http;

import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.concurrent.Workers;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sends every request that Pintle makes, over HTTP/1.1, and keeps connections for the next. It follows no redirects and
 * repeats only a read whose kept connection closed before any answer. An interrupt stops a request at once. Thread-safe.
 */
public final class HttpClient implements AutoCloseable {
    /** The longer a connection rests, the likelier it is that something on the way has forgotten it. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    private record Idle(HttpRequest.Route route, Connection connection, Deadline usable) {}

    /** The connection that was used last comes first. */
    private final Deque<Idle> idle = new ArrayDeque<>();

    private final Set<Exchange> open = new HashSet<>();
    private @Nullable ScheduledThreadPoolExecutor alarms;
    private boolean closed;

    /**
     * Returns once the headers have arrived, whatever the status. The caller closes the response.
     *
     * @throws IOException a {@link NetworkFailure}, or an {@link InterruptedIOException} with the thread still interrupted
     */
    public HttpResponse send(HttpRequest request) throws IOException {
        Exchange exchange = new Exchange(this, request);
        synchronized (this) {
            if (closed) {
                throw NetworkFailure.closed();
            }
            open.add(exchange);
        }
        return exchange.run();
    }

    /** An idle connection of the route that still seems to be open. */
    Optional<Connection> borrow(HttpRequest.Route route) {
        for (Idle next = takeIdle(route); next != null; next = takeIdle(route)) {
            if (!next.connection().isStale()) {

                return Optional.of(next.connection());
            }
            next.connection().close();
        }
        return Optional.empty();
    }

    private synchronized @Nullable Idle takeIdle(HttpRequest.Route route) {
        dropIdle(each -> each.usable().hasPassed());
        for (Iterator<Idle> each = idle.iterator(); each.hasNext(); ) {
            Idle next = each.next();
            if (Objects.equals(next.route(), route)) {
                each.remove();
                return next;
            }
        }
        return null;
    }

    /** Notes the end of an exchange, and keeps its connection if that can serve again. */
    synchronized void release(Exchange exchange, HttpRequest.Route route, @Nullable Connection reusable) {
        open.remove(exchange);
        if (reusable != null) {
            idle.push(new Idle(route, reusable, Deadline.after(LONGEST_REST)));
            dropIdle(each -> closed);
        }
    }

    /** Closes the idle connections. Whatever has cut one off has probably taken the others too. */
    synchronized void distrustIdle() {
        dropIdle(each -> true);
    }

    private void dropIdle(Predicate<Idle> chosen) {
        for (Iterator<Idle> each = idle.iterator(); each.hasNext(); ) {
            Idle next = each.next();
            if (chosen.test(next)) {
                each.remove();
                next.connection().close();
            }
        }
    }

    /** Runs the action after the delay, on a thread that ends when no alarm is set. */
    synchronized Future<?> alarm(Duration delay, Runnable action) {
        if (alarms == null) {
            alarms = new ScheduledThreadPoolExecutor(1, work -> Workers.daemon("pintle-timeout", work));
            alarms.setRemoveOnCancelPolicy(true);
            alarms.setKeepAliveTime(1, TimeUnit.SECONDS);
            alarms.allowCoreThreadTimeOut(true);
        }
        return alarms.schedule(action, Deadline.after(delay).nanosLeft(), TimeUnit.NANOSECONDS);
    }

    /** Fails the requests that are under way, and closes all connections. */
    @Override
    public void close() {
        List<Exchange> underWay;
        synchronized (this) {
            closed = true;
            distrustIdle();
            underWay = List.copyOf(open);
        }
        underWay.forEach(exchange -> exchange.abort(NetworkFailure.closed()));
    }
}
