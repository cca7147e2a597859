package dev.pintle.release.internal.history;

import dev.pintle.chart.HookEvent;
import dev.pintle.support.internal.concurrent.Interruption;
import java.util.Locale;
import java.util.regex.Pattern;

/** The changes that make a revision, and Helm's words for each. */
public enum Operation {
    INSTALL(RevisionStatus.PENDING_INSTALL),
    UPGRADE(RevisionStatus.PENDING_UPGRADE),
    ROLLBACK(RevisionStatus.PENDING_ROLLBACK);

    /** The steps of a rollout, in order. */
    public enum Stage {
        PRE_HOOKS,
        PREFLIGHT,
        APPLY,
        WAIT,
        POST_HOOKS,
        RECORD
    }

    public final RevisionStatus pending;

    Operation(RevisionStatus pending) {
        this.pending = pending;
    }

    /** The hook event of one of the two hook stages. */
    public HookEvent event(Stage stage) {
        return HookEvent.valueOf((stage == Stage.PRE_HOOKS ? "PRE_" : "POST_") + name());
    }

    /** The message of a failure at this stage, with Helm's words before its cause. */
    public String reason(Stage stage, String cause) {
        if ((stage != Stage.PRE_HOOKS && stage != Stage.POST_HOOKS) || cause.equals(Interruption.MESSAGE)) {
            return cause;
        }
        return switch (this) {
            case INSTALL -> "failed " + event(stage) + ": " + cause;
            case UPGRADE -> event(stage) + " hooks failed: " + cause;
            case ROLLBACK -> cause;
        };
    }

    /** What the history says of a revision that failed at this stage. */
    String failureDescription(Stage stage, String name, String reason) {
        String subject =
                switch (this) {
                    case INSTALL -> "Release";
                    case UPGRADE -> "Upgrade";
                    case ROLLBACK -> stage == Stage.WAIT ? "Release" : "Rollback";
                };
        return subject + " \"" + name + "\" failed: " + reason;
    }

    /** Whether the text is one that {@link #failureDescription} gives, here or in Helm. */
    static boolean describesFailure(String description, String name) {
        return description.matches("(?s)(Release|Upgrade|Rollback) \"" + Pattern.quote(name) + "\" failed: .*");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
