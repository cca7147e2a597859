package dev.pintle.release.internal.kubeconfig;

import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Certificates or a key, which a kubeconfig names as a file in {@code field} or holds in {@code field-data}. */
public record PemSource(String field, @Nullable Path file, String data) {
    static PemSource of(ConfigFields entry, String field, Path folder) {
        return new PemSource(field, entry.file(field, folder), entry.base64(field + "-data"));
    }

    public boolean isPresent() {
        return file != null || !data.isEmpty();
    }

    /** The PEM text, or empty if there is none. The owner is the cluster or user to name in an error. */
    public String read(String owner) {
        if (file == null) {
            return data;
        } else if (!data.isEmpty()) {
            throw Kubeconfig.invalid(field + "-data and " + field + " are both specified for " + owner);
        }
        try {
            return LocalFiles.read(file);
        } catch (OperationFailure e) {
            throw Kubeconfig.invalid("unable to read " + field + " for " + owner + ": " + e.getMessage());
        }
    }

    @Override
    public String toString() {
        return field;
    }
}
