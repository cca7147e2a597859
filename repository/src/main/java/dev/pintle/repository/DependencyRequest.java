package dev.pintle.repository;

import static java.util.Objects.requireNonNull;

import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.dependency.DependencyOptions;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request to fill a chart folder's {@code charts/}. Immutable: each method returns a changed copy. */
public final class DependencyRequest {
    private final Path chart;
    private Access registryAccess = Access.standard();
    private boolean refreshes = true;
    private boolean checksDigests = true;
    private boolean isRecursive;
    private @Nullable Instant fixedTime;
    private @Nullable Function<String, Access> accessByUrl;

    /** Holds the checks that each download has to pass. */
    private ChartReference checks = ChartReference.of("");

    private DependencyRequest(Path chart) {
        this.chart = requireNonNull(chart);
    }

    public static DependencyRequest of(Path chartFolder) {
        return new DependencyRequest(chartFolder);
    }

    /** As in Helm, this is for every registry, and for no repository: those have their own from when they were added. */
    public DependencyRequest registryAccess(Access access) {
        return with(copy -> copy.registryAccess = requireNonNull(access));
    }

    /**
     * Chooses how to reach each dependency by its {@code repository} URL, in place of {@link #registryAccess}. A
     * repository that was added keeps its own access. The function may be called on any thread.
     */
    public DependencyRequest accessByUrl(Function<String, Access> choice) {
        return with(copy -> copy.accessByUrl = requireNonNull(choice));
    }

    /** Whether the indexes are fetched first. They are by default. */
    public DependencyRequest refresh(boolean refresh) {
        return with(copy -> copy.refreshes = refresh);
    }

    /** As {@link ChartReference#checkDigest}. */
    public DependencyRequest checkDigests(boolean check) {
        return with(copy -> copy.checksDigests = check);
    }

    /** As {@link ChartReference#signedBy}, for each download. A dependency that is a folder is not checked. */
    public DependencyRequest signedBy(Keyring keys) {
        return with(copy -> copy.checks = checks.signedBy(keys));
    }

    /** As {@link ChartReference#verifiedBy}. Every dependency must then be in a registry. */
    public DependencyRequest verifiedBy(Verifier check) {
        return with(copy -> copy.checks = checks.verifiedBy(check));
    }

    /** Whether {@code file://} dependencies and unpacked subcharts get theirs first. */
    public DependencyRequest recursive(boolean recursive) {
        return with(copy -> copy.isRecursive = recursive);
    }

    /** The time of every file in the archives that are made of {@code file://} dependencies. */
    public DependencyRequest archiveTime(Instant time) {
        return with(copy -> copy.fixedTime = requireNonNull(time));
    }

    DependencyOptions toOptions(Path workingFolder, @Nullable Verifier shared) {
        return new DependencyOptions(
                workingFolder.resolve(chart),
                registryAccess.settings,
                accessByUrl == null ? null : accessByUrl.andThen(Internals::of),
                refreshes,
                checksDigests,
                isRecursive,
                fixedTime,
                checks.toChecks(shared));
    }

    private DependencyRequest with(Consumer<DependencyRequest> edit) {
        DependencyRequest copy = new DependencyRequest(chart);
        copy.registryAccess = registryAccess;
        copy.accessByUrl = accessByUrl;
        copy.refreshes = refreshes;
        copy.checksDigests = checksDigests;
        copy.isRecursive = isRecursive;
        copy.fixedTime = fixedTime;
        copy.checks = checks;
        edit.accept(copy);
        return copy;
    }
}
