package dev.pintle.release.internal.wait;

import java.time.Duration;

/**
 * What a change waits for, and how long.
 *
 * @param awaitsObjects false if only hooks are awaited
 * @param isLegacy whether to poll by Helm 3's rules, in place of watching by those of kstatus
 * @param awaitsJobs whether a Job counts as ready only once it is complete
 * @param timeout for each wait by itself
 */
public record WaitOptions(boolean awaitsObjects, boolean isLegacy, boolean awaitsJobs, Duration timeout) {}
