/** What an upgrade or a rollback would change, read from its plan. */
@NullMarked
package dev.pintle.release.internal.diff.rollout;

import org.jspecify.annotations.NullMarked;
