package dev.pintle.release;

import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a revision says that its operation never ended. It is in the description, which Helm keeps, so the next run can tell. */
final class Abandonment {
    private static final String ENDING = " abandoned: it was stopped before it ended";
    private static final Pattern ROLLBACK = Pattern.compile("Rollback to (\\d{1,9})" + ENDING);

    private Abandonment() {}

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

    /** Whether installing again only goes on with what was meant. */
    static boolean isOfInstall(Release release) {
        return release.status() == Status.FAILED && release.description().equals("Install" + ENDING);
    }

    static OptionalInt rollbackTarget(Release release) {
        Matcher rollback = ROLLBACK.matcher(release.description());
        return rollback.matches() ? OptionalInt.of(Integer.parseInt(rollback.group(1))) : OptionalInt.empty();
    }
}
