package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.connect.CredentialSource.Credential;
import dev.pintle.support.internal.report.OperationFailure;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Keeps a plugin's answer until it expires or the server rejects it. Requests that need a new one share one run. */
final class ExecCredentialCache implements CredentialSource {
    private final ExecPlugin plugin;
    private final Clock clock;
    private final Lock running = new ReentrantLock();
    private final AtomicReference<@Nullable ExecCredential> kept = new AtomicReference<>();

    ExecCredentialCache(ExecPlugin plugin, Clock clock) {
        this.plugin = plugin;
        this.clock = clock;
    }

    @Override
    public Credential current() throws InterruptedException {
        running.lockInterruptibly();
        try {
            ExecCredential answer = kept.get();
            if (answer == null || clock.instant().isAfter(answer.expiry())) {
                answer = plugin.run();
                kept.set(answer);
            }
            return answer.credential();
        } catch (OperationFailure e) {
            throw e.during("getting credentials");
        } finally {
            running.unlock();
        }
    }

    /** A late rejection of an older credential says nothing about the one that replaced it. */
    @Override
    public void rejected(Credential credential) {
        ExecCredential answer = kept.get();
        if (answer != null && answer.credential().equals(credential)) {
            kept.compareAndSet(answer, null);
        }
    }
}
