package dev.pintle.builds;

import dev.pintle.chart.Event;
import dev.pintle.chart.Warning;
import dev.pintle.release.ContainerLog;
import dev.pintle.release.ObjectId;
import dev.pintle.release.ReleaseEvent;
import dev.pintle.repository.PlannedDependency;
import dev.pintle.repository.Refresh;
import dev.pintle.repository.RepositoryEvent;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Puts warnings and progress into the build's log. */
record EventLog(BuildLog log) implements Consumer<Event> {
    @Override
    public void accept(Event event) {
        if (event instanceof Warning warning) {
            log.warn(warning.toString());
        } else if (event instanceof RepositoryEvent ofRepository) {
            tell(ofRepository);
        } else if (event instanceof ReleaseEvent ofRelease) {
            tell(ofRelease);
        }
    }

    private void tell(RepositoryEvent event) {
        if (event instanceof RepositoryEvent.Warned warned) {
            log.warn(warned.message());
        } else if (event instanceof RepositoryEvent.RefreshEnded ended) {
            ended.results().forEach(this::tell);
        } else if (event instanceof RepositoryEvent.SavingStarted started) {
            started.dependencies().forEach(this::tell);
        }
    }

    private void tell(Refresh refresh) {
        refresh.failure()
                .ifPresent(
                        why -> log.warn("No index from " + refresh.repository().displayUrl() + ": " + why));
    }

    private void tell(PlannedDependency dependency) {
        if (dependency.source() != PlannedDependency.Source.UNPACKED) {
            log.info("Getting " + dependency.name() + " " + dependency.version() + " from " + dependency.repository());
        }
    }

    private void tell(ReleaseEvent event) {
        if (event instanceof ReleaseEvent.Warned warned) {
            log.warn(warned.message());
        } else if (event instanceof ReleaseEvent.Progressed step) {
            log.info(name(step.object()) + " " + step.state().name().toLowerCase(Locale.ROOT)
                    + (step.detail().isEmpty() ? "" : ": " + step.detail()));
        } else if (event instanceof ReleaseEvent.Kept kept) {
            log.warn(name(kept.object()) + " is kept: "
                    + kept.reason().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        } else if (event instanceof ReleaseEvent.Diagnosed found) {
            Stream.concat(found.causes().stream(), found.warningEvents().stream())
                    .forEach(line -> log.warn(name(found.object()) + ": " + line));
            found.lastLogLines().forEach(this::show);
        } else if (event instanceof ReleaseEvent.HolderWatched held) {
            log.info("Waiting for another " + held.operation() + " of " + held.release());
        } else if (event instanceof ReleaseEvent.HookLogged logged) {
            show(logged.log());
        }
    }

    void show(ContainerLog output) {
        output.text().lines().forEach(line -> log.info(output.pod().name() + "/" + output.container() + ": " + line));
    }

    static String name(ObjectId object) {
        return object.kind() + "/" + object.name();
    }
}
