package dev.pintle.release;

import dev.pintle.support.internal.concurrent.Interruption;
import java.util.Locale;
import java.util.regex.Pattern;

/** The changes that make a revision, and Helm's words for each. */
enum Operation {
    INSTALL(Status.PENDING_INSTALL),
    UPGRADE(Status.PENDING_UPGRADE),
    ROLLBACK(Status.PENDING_ROLLBACK);

    /** The steps of a rollout, in order. */
    enum Stage {
        PRE_HOOKS,
        APPLY,
        WAIT,
        POST_HOOKS,
        RECORD
    }

    final Status pending;

    Operation(Status pending) {
        this.pending = pending;
    }

    /** The hook event of one of the two hook stages. */
    String event(Stage stage) {
        return (stage == Stage.PRE_HOOKS ? "pre-" : "post-") + name().toLowerCase(Locale.ROOT);
    }

    /** What a failure at this stage is called. */
    String reason(Stage stage, String cause) {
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
}
