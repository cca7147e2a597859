package dev.pintle.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.hosting.Account;

/** Catches a library's failure. Unlike AssertJ's {@code catchThrowable}, it lets the skip for a missing program through. */
public final class Refusals {
    private Refusals() {}

    /** The message of the failure that the action must end in. It never holds the {@link Account}'s password. */
    public static String messageOf(Class<? extends RuntimeException> type, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            if (!type.isInstance(e)) {
                throw e;
            }
            assertThat(e).hasMessageNotContaining(Account.PASSWORD);
            return String.valueOf(e.getMessage());
        }
        throw new AssertionError("expected a " + type.getSimpleName());
    }
}
