package dev.pintle.release.internal.plan;

import dev.pintle.release.internal.wait.WaitOptions;

/**
 * What every change to a release is told, as the planners and runners read it.
 *
 * @param description for the history; empty for the standard one
 * @param undoneRevision the failed revision that this change undoes, which must then still be the last; or zero
 */
public record ChangeOptions(
        String name, String description, boolean runsHooks, boolean isDryRun, WaitOptions waiting, int undoneRevision) {
    public String descriptionOr(String standard) {
        return description.isEmpty() ? standard : description;
    }

    /** The options of the rollback or uninstall that undoes this change. */
    public ChangeOptions undoing(int failedRevision, boolean withHooks) {
        return new ChangeOptions(name, "", runsHooks && withHooks, isDryRun, waiting, failedRevision);
    }
}
