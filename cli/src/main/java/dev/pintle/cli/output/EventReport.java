package dev.pintle.cli.output;

import dev.pintle.chart.Event;
import dev.pintle.cli.core.Invocation;
import dev.pintle.release.ReleaseEvent;
import dev.pintle.repository.RepositoryEvent;
import java.util.List;

/** Shows the library's events on standard error. The events that only one command words are left to it. */
public final class EventReport {
    private static final int MOST_KEYS = 10;

    private final Invocation invocation;
    private final LiveStatus status;
    private final ProgressLine progress;

    public EventReport(Invocation invocation, Colours colours) {
        this.invocation = invocation;
        this.status = new LiveStatus(invocation, colours);
        this.progress = new ProgressLine(invocation);
    }

    public void show(Event event) {
        if (event instanceof ReleaseEvent ofRelease) {
            status.accept(ofRelease);
            tell(ofRelease);
        } else if (event instanceof RepositoryEvent ofRepository) {
            progress.accept(ofRepository);
            tell(ofRepository);
        }
    }

    private void tell(ReleaseEvent event) {
        if (event instanceof ReleaseEvent.Warned warned) {
            invocation.tell("Warning: " + warned.message());
        } else if (event instanceof ReleaseEvent.Kept kept) {
            invocation.tell(LiveStatus.line(kept));
        } else if (event instanceof ReleaseEvent.DefaultsHidden hidden) {
            List<String> keys = hidden.keys();
            invocation.tell("Warning: --reuse-values hides the chart's new defaults for "
                    + String.join(", ", keys.subList(0, Math.min(keys.size(), MOST_KEYS)))
                    + (keys.size() > MOST_KEYS ? " and " + (keys.size() - MOST_KEYS) + " more" : "")
                    + "; --reset-then-reuse-values would take them");
        } else if (event instanceof ReleaseEvent.HolderWatched watched) {
            invocation.tell("Another " + watched.operation() + " holds release \"" + watched.release()
                    + "\". If it shows no sign of life within "
                    + watched.patience().toSeconds() + " s, it is taken over");
        } else if (event instanceof ReleaseEvent.Diagnosed diagnosed) {
            LiveStatus.linesOf(diagnosed).forEach(invocation::tell);
        } else if (event instanceof ReleaseEvent.HookLogged logged) {
            invocation.tell("Logs for pod: " + logged.log().pod().name() + ", container: "
                    + logged.log().container() + "\n" + logged.log().text().stripTrailing());
        }
    }

    private void tell(RepositoryEvent event) {
        if (event instanceof RepositoryEvent.Warned warned) {
            invocation.tell("Warning: " + warned.message());
        } else if (event instanceof RepositoryEvent.Pulled pulled) {
            invocation.tell("Pulled: " + pulled.manifest().reference() + "\nDigest: "
                    + pulled.manifest().digest());
        } else if (event instanceof RepositoryEvent.ChartEntered entered) {
            invocation.tell("Dependencies of " + entered.folder() + ":");
        }
    }
}
