package dev.pintle.release;

import dev.pintle.chart.HookEvent;
import dev.pintle.release.internal.history.HookRecord;
import dev.pintle.release.internal.history.Timestamps;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A hook of one revision, and how its last run went. Immutable. */
public final class Hook {
    /** How far the hook's last run has come. */
    public enum Phase {
        NOT_RUN,
        RUNNING,
        SUCCEEDED,
        FAILED,
        UNKNOWN;

        /** Helm's spelling, such as {@code Succeeded}. It is empty for a hook that has not run. */
        @Override
        public String toString() {
            return this == NOT_RUN ? "" : name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
        }
    }

    private final HookRecord hook;

    Hook(HookRecord hook) {
        this.hook = hook;
    }

    public String name() {
        return hook.name();
    }

    public String kind() {
        return hook.kind();
    }

    /** The template that the hook came from. */
    public String source() {
        return hook.source();
    }

    public String manifest() {
        return hook.manifest();
    }

    public List<HookEvent> events() {
        return hook.events();
    }

    public Optional<OffsetDateTime> startedAt() {
        return ReleaseException.guard(() -> Timestamps.read(hook.record().at("last_run", "started_at")));
    }

    public Optional<OffsetDateTime> completedAt() {
        return ReleaseException.guard(() -> Timestamps.read(hook.record().at("last_run", "completed_at")));
    }

    public Phase phase() {
        return Arrays.stream(Phase.values())
                .filter(phase -> phase.toString().equals(hook.record().text("last_run", "phase")))
                .findFirst()
                .orElse(Phase.UNKNOWN);
    }

    @Override
    public String toString() {
        return hook.toString();
    }
}
