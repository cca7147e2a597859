package dev.pintle.cli.options;

import dev.pintle.cli.core.Invocation;
import dev.pintle.cli.output.ProgressLine;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.RepositoryEvent;
import java.time.Duration;
import java.util.function.Consumer;

/** Opens the repositories that the global flags and the {@code HELM_*} variables point to. */
public final class RepositoryService {
    private RepositoryService() {}

    public static Repositories open(Settings settings) {
        return builder(settings, event -> {}).build();
    }

    /** For a command that writes files, and so must get to remove its drafts before the process ends. */
    public static Repositories openToWrite(Settings settings, Duration timeout, Consumer<RepositoryEvent> listener) {
        settings.invocation().host().outlastSignals().run();
        return builder(settings, listener).timeout(timeout).build();
    }

    static Repositories.Builder builder(Settings settings, Consumer<RepositoryEvent> listener) {
        Invocation invocation = settings.invocation();
        ProgressLine progress = new ProgressLine(invocation);
        return Repositories.builder(settings.environmentWithFlags())
                .workingFolder(invocation.workingFolder())
                .clock(invocation.clock())
                .getter(PluginService.open(settings).getter())
                .onEvent(progress.andThen(listener).andThen(event -> tell(event, invocation)));
    }

    private static void tell(RepositoryEvent event, Invocation invocation) {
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
