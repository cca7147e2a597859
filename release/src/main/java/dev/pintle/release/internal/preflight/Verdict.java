package dev.pintle.release.internal.preflight;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;

/** What a preflight has found out about the write of one object. */
public sealed interface Verdict {
    /**
     * The write will succeed.
     *
     * @param isIdle whether the write would change nothing at all, and can be left out */
    record Accepted(boolean isIdle) implements Verdict {}

    /**
     * The write may succeed or fail.
     *
     * @param wasRefused whether the server refused the dry run, for a cause that the plan is not known to cure
     */
    record Unchecked(String reason, boolean wasRefused) implements Verdict {}

    /**
     * The write is sure to fail.
     *
     * @param isRecreatable whether deleting the object and creating it again would succeed, and lose nothing
     */
    record Rejected(List<Problem> problems, OperationFailure failure, boolean isRecreatable) implements Verdict {}

    /** The write would be rejected, so the object is to be deleted and created again. */
    record Recreated(List<Problem> problems) implements Verdict {}
}
