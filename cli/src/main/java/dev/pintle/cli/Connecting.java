package dev.pintle.cli;

import dev.pintle.release.ReleaseEvent;
import dev.pintle.release.Releases;
import dev.pintle.release.StorageDriver;
import java.util.function.Consumer;

/** Opens the releases that the global flags and the {@code HELM_*} variables point to. */
final class Connecting {
    private Connecting() {}

    static Releases open(Settings settings) {
        return open(settings, event -> {});
    }

    /** For a command that writes, and so must get to record an interruption before the process ends. */
    static Releases openToChange(Settings settings, Consumer<ReleaseEvent> listener) {
        settings.invocation().host().outlastSignals().run();
        return open(settings, listener);
    }

    private static Releases open(Settings settings, Consumer<ReleaseEvent> listener) {
        Invocation invocation = settings.invocation();
        return withStorage(Releases.builder(settings.cluster()), invocation)
                .namespace(settings.namespace())
                .rateLimit(settings.queriesPerSecond().doubleValue(), settings.burstLimit())
                .clock(invocation.clock())
                .onEvent(new LiveStatus(invocation).andThen(listener).andThen(event -> tell(event, invocation)))
                .build();
    }

    private static void tell(ReleaseEvent event, Invocation invocation) {
        if (event instanceof ReleaseEvent.Warned warned) {
            invocation.tell("Warning: " + warned.message());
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

    private static Releases.Builder withStorage(Releases.Builder builder, Invocation invocation) {
        String name = invocation.variable("HELM_DRIVER");
        if (name.equals("memory")
                && !invocation.variable("HELM_MEMORY_DRIVER_DATA").isEmpty()) {
            // With it Helm only pretends to change the cluster, so going on would be a nasty surprise.
            throw new CommandException(
                    "HELM_MEMORY_DRIVER_DATA is not supported: the memory driver starts empty, and its changes to the cluster are real");
        }
        return switch (name) {
            case "", "secret", "secrets" -> builder.storage(StorageDriver.SECRET);
            case "configmap", "configmaps" -> builder.storage(StorageDriver.CONFIG_MAP);
            case "memory" -> builder.storage(StorageDriver.MEMORY);
            case "sql" ->
                builder.sqlStorage(invocation.variable("HELM_DRIVER_SQL_CONNECTION_STRING"), invocation.environment());
            default ->
                throw new CommandException(
                        "unknown driver \"" + name + "\": HELM_DRIVER must be secret, configmap, memory or sql");
        };
    }
}
