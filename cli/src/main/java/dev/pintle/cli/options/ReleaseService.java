package dev.pintle.cli.options;

import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.output.LiveStatus;
import dev.pintle.release.ReleaseEvent;
import dev.pintle.release.Releases;
import java.util.List;
import java.util.function.Consumer;

/** Opens the releases that the global flags and the {@code HELM_*} variables point to. */
public final class ReleaseService {
    private static final int MOST_KEYS = 10;

    private ReleaseService() {}

    public static Releases open(Settings settings) {
        return open(settings, event -> {});
    }

    /** For a command that writes, and so must get to record an interruption before the process ends. */
    public static Releases openToChange(Settings settings, Consumer<ReleaseEvent> listener) {
        settings.invocation().host().outlastSignals().run();
        return open(settings, listener);
    }

    public static Releases open(Settings settings, Consumer<ReleaseEvent> listener) {
        Invocation invocation = settings.invocation();
        Consumer<ReleaseEvent> all =
                new LiveStatus(invocation).andThen(listener).andThen(event -> tell(event, invocation));
        try {
            return settings.pintle()
                    .onEvent(event -> {
                        if (event instanceof ReleaseEvent ofRelease) {
                            all.accept(ofRelease);
                        }
                    })
                    .build()
                    .releases();
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
    }

    private static void tell(ReleaseEvent event, Invocation invocation) {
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
}
