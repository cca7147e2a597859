package dev.pintle.sigstore.internal.keyless;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.sigstore.internal.format.UntrustedText;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import dev.sigstore.trustroot.SigstoreTrustedRoot;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The authorities and logs that are believed. A file is read at once, and the public root when it is first needed. */
public final class TrustedRoot {
    /** How long a failed fetch stands, so that it is not repeated for each signature of a chart. */
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMinutes(1);

    private final TufRepository source;
    private final Environment environment;
    private final boolean isPublic;
    private @Nullable SigstoreTrustedRoot content;
    private @Nullable FailedFetch failed;

    private record FailedFetch(OperationFailure failure, Deadline retry) {}

    /** With no file, the public service's. */
    public TrustedRoot(@Nullable Path file, Environment environment) {
        this(file, TufRepository.PUBLIC, environment);
    }

    TrustedRoot(@Nullable Path file, TufRepository source, Environment environment) {
        this.source = source;
        this.environment = environment;
        this.isPublic = file == null;
        this.content = file == null ? null : read(environment.workingFolder().resolve(file));
    }

    boolean isPublic() {
        return isPublic;
    }

    synchronized SigstoreTrustedRoot get() {
        if (content == null) {
            if (failed != null && !failed.retry().hasPassed()) {
                throw failed.failure();
            }
            try {
                content = source.fetchTrustedRoot(environment);
            } catch (OperationFailure e) {
                failed = new FailedFetch(e, Deadline.after(PAUSE_AFTER_FAILURE));
                throw e;
            }
        }
        return content;
    }

    private static SigstoreTrustedRoot read(Path file) {
        String json = UntrustedText.decode(LocalFiles.read(file).getBytes(ISO_8859_1), file.toString());
        return Check.get("invalid trusted root " + file, () -> {
            SigstoreTrustedRoot root = SigstoreTrustedRoot.from(new ByteArrayInputStream(json.getBytes(UTF_8)));
            Check.require(!root.getCAs().isEmpty(), "it names no certificate authority");
            return root;
        });
    }
}
