package dev.pintle.chart.internal.values;

import dev.pintle.chart.internal.values.UserValuesMerger.GivenValues;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A user's values, both as they were written and with their SOPS files decrypted. Only the chart shows which is wanted, so
 * nothing is decrypted until it is asked for. Thread-safe.
 */
public final class DecryptableValues {
    private final GivenValues asWritten;
    private final @Nullable Supplier<GivenValues> decryption;
    private @Nullable GivenValues decrypted;

    /** @param decryption null if no file is encrypted */
    public DecryptableValues(GivenValues asWritten, @Nullable Supplier<GivenValues> decryption) {
        this.asWritten = asWritten;
        this.decryption = decryption;
    }

    public boolean hasEncryptedFiles() {
        return decryption != null;
    }

    public GivenValues asWritten() {
        return asWritten;
    }

    /** Decrypts on the first call that succeeds. */
    public GivenValues decrypted() {
        if (decryption == null) {
            return asWritten;
        }
        synchronized (this) {
            if (decrypted == null) {
                decrypted = decryption.get();
            }
            return decrypted;
        }
    }
}
