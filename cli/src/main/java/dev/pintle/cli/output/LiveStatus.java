package dev.pintle.cli.output;

import dev.pintle.cli.core.Invocation;
import dev.pintle.release.ContainerLog;
import dev.pintle.release.ObjectId;
import dev.pintle.release.ObjectState;
import dev.pintle.release.ReleaseEvent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Shows on standard error what is being applied and awaited, a line for each change. On a terminal, what is still awaited
 * is a table below those lines, which is redrawn in place.
 */
public final class LiveStatus implements Consumer<ReleaseEvent> {
    private static final int MOST_ROWS = 15;
    private static final int STATE_WIDTH = 11;

    /** With wrapping off, a row is one line of the terminal, however narrow that is. */
    private static final String WRAP_OFF = "\033[?7l";

    private static final String WRAP_ON = "\033[?7h";

    private final Invocation invocation;
    private final Map<ObjectId, String> awaited = new LinkedHashMap<>();
    private int rowsShown;

    public LiveStatus(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public void accept(ReleaseEvent event) {
        if (!(event instanceof ReleaseEvent.Progressed news)) {
            // Something else is about to be printed below, so the table stays as it is.
            rowsShown = 0;
            awaited.keySet().removeIf(object -> event instanceof ReleaseEvent.Diagnosed);
        } else if (!invocation.host().tellsTerminal()
                || invocation.variable("TERM").equals("dumb")) {
            invocation.tell(line(news));
        } else {
            redraw(news);
        }
    }

    private void redraw(ReleaseEvent.Progressed news) {
        StringBuilder screen = new StringBuilder(rowsShown == 0 ? "" : "\033[" + rowsShown + "A\033[J");
        if (news.state() == ObjectState.WAITING) {
            awaited.put(news.object(), line(news));
        } else {
            awaited.remove(news.object());
            screen.append(line(news)).append('\n');
        }
        List<String> rows =
                new ArrayList<>(awaited.values().stream().limit(MOST_ROWS).toList());
        if (awaited.size() > MOST_ROWS) {
            rows.add("and " + (awaited.size() - MOST_ROWS) + " more");
        }
        rows.forEach(row -> screen.append(WRAP_OFF).append(row).append(WRAP_ON).append('\n'));
        rowsShown = rows.size();
        invocation.err().print(screen);
    }

    private static String line(ReleaseEvent.Progressed news) {
        String state = news.state().name().toLowerCase(Locale.ROOT);
        return state
                + " ".repeat(STATE_WIDTH - state.length())
                + name(news.object())
                + (news.detail().isEmpty() ? "" : ": " + harmless(news.detail()));
    }

    public static String line(ReleaseEvent.Kept kept) {
        String why =
                switch (kept.reason()) {
                    case HOLDS_DATA ->
                        "the release no longer has it, but it holds data. Delete it with kubectl if that is not needed";
                    case RESOURCE_POLICY -> "its resource policy is keep";
                    case HOLDS_KEPT_OBJECT -> "deleting it would delete an object that is kept";
                    case ADOPTED -> "it was there before the failed revision that adopted it";
                    case NOT_OWNED -> "it is no longer this release's";
                };
        return "kept" + " ".repeat(STATE_WIDTH - "kept".length()) + name(kept.object()) + ": " + why;
    }

    /** The lines that say why an object is not ready. There are none if the error says all. */
    public static List<String> linesOf(ReleaseEvent.Diagnosed diagnosed) {
        List<String> lines = new ArrayList<>();
        diagnosed.causes().forEach(cause -> lines.add("  " + cause));
        diagnosed.warningEvents().forEach(event -> lines.add("  event: " + event));
        for (ContainerLog log : diagnosed.lastLogLines()) {
            lines.add("  last log lines of " + log.pod().name() + ", container " + log.container() + ":");
            log.text().lines().forEach(line -> lines.add("    " + line));
        }
        if (!lines.isEmpty()) {
            lines.add(0, "What is wrong with " + name(diagnosed.object()) + ":");
        }
        return lines.stream().map(LiveStatus::harmless).toList();
    }

    private static String name(ObjectId object) {
        return object.kind() + "/" + object.name();
    }

    /** The text without colours and control characters, so that what a pod writes cannot steer the terminal. */
    private static String harmless(String text) {
        return text.replaceAll("\033\\[[\\d;]*m", "").replaceAll("\\p{Cc}", " ");
    }
}
