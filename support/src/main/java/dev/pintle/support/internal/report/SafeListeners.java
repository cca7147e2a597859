package dev.pintle.support.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Calls users' listeners, so that nothing they throw reaches the work that they are told of. */
public final class SafeListeners<E> {
    /** Causes can form a ring. */
    private static final int MOST_CAUSES = 20;

    private final List<Consumer<? super E>> listeners;
    private final Function<String, E> warning;
    private final AtomicBoolean hasWarned = new AtomicBoolean();

    /** The first exception is reported to the listeners, as the event that the function makes of a message. */
    public SafeListeners(List<Consumer<? super E>> listeners, Function<String, E> warning) {
        this.listeners = listeners;
        this.warning = warning;
    }

    public void tell(E event) {
        List<Throwable> thrown = new ArrayList<>();
        for (Consumer<? super E> listener : listeners) {
            boolean wasInterrupted = Thread.currentThread().isInterrupted();
            try {
                listener.accept(event);
            } catch (Exception | Error e) {
                thrown.add(e);
                wasInterrupted |= isFromInterrupt(e);
            }
            // A listener that blocks takes the interrupt that was meant to stop the work.
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
        if (!thrown.isEmpty() && !hasWarned.getAndSet(true)) {
            tell(warning.apply("a listener has thrown, and the work goes on: " + thrown.get(0)));
        }
    }

    private static boolean isFromInterrupt(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .anyMatch(InterruptedException.class::isInstance);
    }
}
