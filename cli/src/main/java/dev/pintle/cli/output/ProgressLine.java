package dev.pintle.cli.output;

import dev.pintle.cli.core.Invocation;
import dev.pintle.repository.RepositoryEvent;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** One line on a terminal's standard error that shows the downloads under way, and is gone when they are. */
public final class ProgressLine implements Consumer<RepositoryEvent> {
    private static final String ERASE = "\r\033[K";

    /** Smaller downloads are over before a line could be read. */
    private static final long STEP = 256 << 10;

    private static final int NAME_WIDTH = 48;

    private final Invocation invocation;
    private final Map<String, Long> stepsShown = new HashMap<>();
    private boolean isShowing;

    public ProgressLine(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void accept(RepositoryEvent event) {
        if (!(event instanceof RepositoryEvent.Received part) || part.bytes() == part.total()) {
            invocation.err().print(isShowing ? ERASE : "");
            isShowing = false;
        } else if (invocation.host().tellsTerminal()
                && part.bytes() / STEP != stepsShown.getOrDefault(part.source(), 0L)) {
            stepsShown.put(part.source(), part.bytes() / STEP);
            String name = part.source().substring(Math.max(0, part.source().length() - NAME_WIDTH));
            invocation
                    .err()
                    .print(ERASE + name + "  " + megabytes(part.bytes())
                            + (part.total() < 0 ? "" : " of " + megabytes(part.total())) + " MB");
            isShowing = true;
        }
    }

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%.1f", bytes / 1e6);
    }
}
