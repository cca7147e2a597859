package dev.pintle.cli.output;

import dev.pintle.cli.core.Invocation;
import dev.pintle.release.ContainerLog;
import dev.pintle.release.ObjectId;
import dev.pintle.release.ObjectState;
import dev.pintle.release.ReleaseEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Shows on standard error what is being applied and awaited, a line for each change. On a terminal, what is still awaited
 * is a table below those lines, which is redrawn in place.
 */
public final class LiveStatus implements Consumer<ReleaseEvent> {
    private static final int MOST_ROWS = 15;
    private static final int STATE_WIDTH = 11;
    private static final int USUAL_WIDTH = 80;

    /** With wrapping off, a row is one line of the terminal, however narrow that is. */
    private static final String WRAP_OFF = "\033[?7l";

    private static final String WRAP_ON = "\033[?7h";

    private final Invocation invocation;
    private final Colours colours;
    private final Map<ObjectId, List<String>> awaited = new LinkedHashMap<>();

    /** These are only counted, unless they turn out not to be ready. */
    private final Set<ObjectId> unchanged = new HashSet<>();

    private int rowsShown;

    LiveStatus(Invocation invocation, Colours colours) {
        this.invocation = invocation;
        this.colours = colours;
    }

    @Override
    public void accept(ReleaseEvent event) {
        if (event instanceof ReleaseEvent.Progressed news) {
            show(news);
            return;
        }
        // Something else is about to be printed below, so the table stays as it is.
        rowsShown = 0;
        if (event instanceof ReleaseEvent.Diagnosed) {
            awaited.clear();
        } else if (event instanceof ReleaseEvent.Unchanged same) {
            unchanged.addAll(same.objects());
            invocation.tell(padded("unchanged")
                    + same.objects().size()
                    + (same.objects().size() == 1 ? " object" : " objects"));
        } else if (event instanceof ReleaseEvent.RollingBack undo) {
            awaited.clear();
            unchanged.clear();
            invocation.tell(colours.heading(
                    undo.toRevision().isPresent()
                            ? "The upgrade has failed. Rolling back to revision "
                                    + undo.toRevision().getAsInt() + ":"
                            : "The install has failed. Uninstalling:"));
        }
    }

    private void show(ReleaseEvent.Progressed news) {
        if (unchanged.contains(news.object()) && news.state() == ObjectState.READY) {
            return;
        }
        unchanged.remove(news.object());
        if (invocation.host().tellsTerminal() && !invocation.variable("TERM").equals("dumb")) {
            redraw(news);
        } else {
            invocation.tell(painted(news.state(), line(news)));
        }
    }

    private void redraw(ReleaseEvent.Progressed news) {
        StringBuilder screen = new StringBuilder(rowsShown == 0 ? "" : "\033[" + rowsShown + "A\033[J");
        if (news.state() == ObjectState.WAITING) {
            List<String> rows = TerminalText.wrapped(line(news), width(), STATE_WIDTH);
            rows.set(0, painted(news.state(), rows.get(0)));
            awaited.put(news.object(), rows);
        } else {
            awaited.remove(news.object());
            screen.append(painted(news.state(), line(news))).append('\n');
        }
        List<String> rows = table();
        rows.forEach(row -> screen.append(WRAP_OFF).append(row).append(WRAP_ON).append('\n'));
        rowsShown = rows.size();
        invocation.err().print(screen);
    }

    /** It has to fit on the screen, or it could not be redrawn. */
    private List<String> table() {
        List<String> rows = new ArrayList<>();
        int left = awaited.size();
        for (List<String> ofObject : awaited.values()) {
            if (!rows.isEmpty() && rows.size() + ofObject.size() > MOST_ROWS) {
                rows.add("and " + left + " more");
                break;
            }
            rows.addAll(ofObject);
            left--;
        }
        return rows;
    }

    /** Java cannot ask the terminal, and few are narrower than this default. */
    private int width() {
        String columns = invocation.variable("COLUMNS");
        return columns.matches("[2-9]\\d|[1-9]\\d\\d") ? Integer.parseInt(columns) : USUAL_WIDTH;
    }

    /** The line, with its first word in the state's colour. */
    private String painted(ObjectState state, String line) {
        String word = line.substring(0, state.name().length());
        return switch (state) {
                    case READY, COMPLETED -> colours.added(word);
                    case APPLIED, WAITING -> colours.changed(word);
                    case FAILED, DELETED -> colours.removed(word);
                }
                + line.substring(word.length());
    }

    private static String line(ReleaseEvent.Progressed news) {
        return padded(news.state().name().toLowerCase(Locale.ROOT))
                + name(news.object())
                + (news.detail().isEmpty() ? "" : ": " + TerminalText.harmless(news.detail()));
    }

    private static String padded(String word) {
        return word + " ".repeat(STATE_WIDTH - word.length());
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
        return padded("kept") + name(kept.object()) + ": " + why;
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
        return lines.stream().map(TerminalText::harmless).toList();
    }

    private static String name(ObjectId object) {
        return object.kind() + "/" + object.name();
    }
}
