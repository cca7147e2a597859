package dev.pintle.chart;

import static java.util.Objects.requireNonNullElse;

import dev.pintle.gotemplate.Limits;
import dev.pintle.gotemplate.internal.budget.LimitSettings;
import org.jspecify.annotations.Nullable;

/**
 * What a chart may reach, and how much it may use. A chart keeps the policy that it was loaded with wherever it is
 * rendered, and a request can only tighten it. Immutable and thread-safe.
 *
 * <pre>{@code
 * Chart chart = Chart.load(folder, ChartPolicy.untrusted());
 * }</pre>
 */
public final class ChartPolicy {
    private static final ChartPolicy STANDARD = new ChartPolicy(false, null);

    private final boolean isUntrusted;

    /** Null to leave the limits to the caller. */
    private final @Nullable LimitSettings limits;

    private ChartPolicy(boolean isUntrusted, @Nullable LimitSettings limits) {
        this.isUntrusted = isUntrusted;
        this.limits = limits;
    }

    /** The chart may reach whatever a request hands it, within the caller's limits. */
    public static ChartPolicy standard() {
        return STANDARD;
    }

    /**
     * For a chart from someone whom you do not trust. Its schemas fetch nothing, {@code getHostByName} asks no DNS, a link out
     * of its folder is an error, and {@code lookup} finds only objects in the release's namespace. It has {@link
     * Limits#untrusted}.
     */
    public static ChartPolicy untrusted() {
        return new ChartPolicy(true, settingsOf(Limits.untrusted()));
    }

    /** A copy with each limit that these set, higher or lower, in place of its own. */
    public ChartPolicy limits(Limits changes) {
        return new ChartPolicy(
                isUntrusted, requireNonNullElse(limits, LimitSettings.STANDARD).overlaidBy(settingsOf(changes)));
    }

    public boolean isUntrusted() {
        return isUntrusted;
    }

    /** The stricter of both, in every respect. */
    ChartPolicy and(ChartPolicy other) {
        LimitSettings lower =
                limits == null ? other.limits : other.limits == null ? limits : limits.loweredBy(other.limits);
        return new ChartPolicy(isUntrusted || other.isUntrusted, lower);
    }

    /** The limits of a call on this thread. Those of the policy are the most that the caller can have. */
    LimitSettings limitsFor(@Nullable Limits requested) {
        LimitSettings wanted = requested == null
                ? LimitSettings.current()
                : LimitSettings.current().overlaidBy(settingsOf(requested));
        return limits == null ? wanted : limits.loweredBy(wanted);
    }

    private static LimitSettings settingsOf(Limits limits) {
        return limits.around(LimitSettings::current);
    }
}
