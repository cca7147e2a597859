package dev.pintle.release.internal.history;

import dev.pintle.support.internal.concurrent.Interruption;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Marks a revision whose operation was killed or interrupted, and reads that mark, so that the next run can finish what
 * was meant. The mark is in the description, which Helm keeps.
 */
public final class InterruptedRevision {
    private static final String ENDING = " abandoned: it was stopped before it ended";
    private static final Pattern ROLLBACK = Pattern.compile("Rollback to (\\d{1,9})" + ENDING);

    private InterruptedRevision() {}

    /** The revision as failed, with a description that names the operation. */
    public static Revision of(Revision unfinished) {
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
        return unfinished.with(RevisionStatus.FAILED, operation + ENDING).withInfo("deleted", null);
    }

    /** Whether a takeover or a recovery has ended the revision. */
    static boolean wasAbandoned(Revision release) {
        return release.description().endsWith(ENDING);
    }

    /** Whether the revision is that of an install that was stopped. */
    public static boolean wasInstall(Revision release) {
        return release.description().equals("Install" + ENDING)
                || (release.description().equals("Release" + interrupted(release))
                        && release.rollbackRevision().isEmpty());
    }

    /** Whether an uninstall has begun on the revision, and has not ended. */
    public static boolean wasUninstall(Revision release) {
        return release.status() == RevisionStatus.UNINSTALLING
                || release.description().equals("Uninstall" + ENDING)
                || release.description().equals("Uninstall" + interrupted(release));
    }

    /** Whether the history ends in an install or an uninstall that was stopped, so that an install may follow. */
    public static boolean leavesNameFree(History history, Records records) {
        return history.endsIn(RevisionStatus.FAILED)
                && records.readable(history.last())
                        .filter(last -> wasUninstall(last) || wasInstall(last))
                        .isPresent();
    }

    private static String interrupted(Revision release) {
        return " \"" + release.name() + "\" failed: " + Interruption.MESSAGE;
    }

    /** The revision that a stopped rollback was restoring. Empty for any other revision. */
    public static OptionalInt rollbackTarget(Revision release) {
        Matcher rollback = ROLLBACK.matcher(release.description());
        boolean wasInterrupted = release.status() == RevisionStatus.FAILED
                && release.description().endsWith(": " + Interruption.MESSAGE);
        return rollback.matches()
                ? OptionalInt.of(Integer.parseInt(rollback.group(1)))
                : wasInterrupted ? release.rollbackRevision() : OptionalInt.empty();
    }
}
