package dev.pintle.release;

import dev.pintle.support.internal.concurrent.Interruption;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a revision says that its operation was stopped, by a kill or by an interrupt, so that the next run can go on with
 * what was meant. It is in the description, which Helm keeps.
 */
final class InterruptedRevision {
    private static final String ENDING = " abandoned: it was stopped before it ended";
    private static final Pattern ROLLBACK = Pattern.compile("Rollback to (\\d{1,9})" + ENDING);

    private InterruptedRevision() {}

    static Release of(Release unfinished) {
        String operation =
                switch (unfinished.status()) {
                    case PENDING_INSTALL -> "Install";
                    case PENDING_ROLLBACK ->
                        "Rollback"
                                + (unfinished.rollbackRevision().isPresent()
                                        ? " to " + unfinished.rollbackRevision().getAsInt()
                                        : "");
                    case UNINSTALLING -> "Uninstall";
                    default -> "Upgrade";
                };
        return unfinished.with(Status.FAILED, operation + ENDING).withInfo("deleted", null);
    }

    /** Whether a takeover or a recovery has ended the revision. */
    static boolean wasAbandoned(Release release) {
        return release.description().endsWith(ENDING);
    }

    /** Whether the revision is that of an install that was stopped. */
    static boolean wasInstall(Release release) {
        return release.description().equals("Install" + ENDING)
                || (release.description().equals("Release" + interrupted(release))
                        && release.rollbackRevision().isEmpty());
    }

    /** Whether an uninstall has begun on the revision, and has not ended. */
    static boolean wasUninstall(Release release) {
        return release.status() == Status.UNINSTALLING
                || release.description().equals("Uninstall" + ENDING)
                || release.description().equals("Uninstall" + interrupted(release));
    }

    /** Whether the history ends in an install or an uninstall that was stopped, so that an install may follow. */
    static boolean leavesNameFree(History history, Records records) {
        return history.endsIn(Status.FAILED)
                && records.readable(history.last())
                        .filter(last -> wasUninstall(last) || wasInstall(last))
                        .isPresent();
    }

    private static String interrupted(Release release) {
        return " \"" + release.name() + "\" failed: " + Interruption.MESSAGE;
    }

    /** Where a rollback that was stopped was going. */
    static OptionalInt rollbackTarget(Release release) {
        Matcher rollback = ROLLBACK.matcher(release.description());
        boolean wasInterrupted =
                release.status() == Status.FAILED && release.description().endsWith(": " + Interruption.MESSAGE);
        return rollback.matches()
                ? OptionalInt.of(Integer.parseInt(rollback.group(1)))
                : wasInterrupted ? release.rollbackRevision() : OptionalInt.empty();
    }
}
