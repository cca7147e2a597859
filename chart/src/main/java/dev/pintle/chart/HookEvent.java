package dev.pintle.chart;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** When a hook runs, as its {@code helm.sh/hook} annotation says. */
public enum HookEvent {
    PRE_INSTALL,
    POST_INSTALL,
    PRE_UPGRADE,
    POST_UPGRADE,
    PRE_ROLLBACK,
    POST_ROLLBACK,
    PRE_DELETE,
    POST_DELETE,
    TEST;

    /** The event that Helm spells so, if there is one. */
    public static Optional<HookEvent> of(String text) {
        return Arrays.stream(values())
                .filter(event -> event.toString().equals(text))
                .findFirst();
    }

    /** Helm's spelling, such as {@code pre-install}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
