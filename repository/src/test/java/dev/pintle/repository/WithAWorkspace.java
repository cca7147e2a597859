package dev.pintle.repository;

import dev.pintle.chart.PintleException;
import dev.pintle.testbed.Refusals;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.hosting.OciRegistry;
import java.time.Clock;
import java.time.ZoneId;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** A workspace whose configuration and caches real Helm and the library share. */
abstract class WithAWorkspace {
    static final Access PLAIN = Access.standard().plainHttp(true);

    /** The zone of both tools. It is not UTC, so that a time in the wrong one shows. */
    private static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");

    @AutoClose
    final Workspace work = new Workspace();

    @BeforeEach
    void setZone() {
        work.set("TZ", ZONE.getId());
    }

    <T> T get(Function<Repositories, T> operation) {
        try (Repositories repositories = Repositories.builder(work.environment())
                .workingFolder(work.path(""))
                .clock(Clock.system(ZONE))
                .build()) {
            return operation.apply(repositories);
        }
    }

    void run(Consumer<Repositories> operation) {
        get(repositories -> {
            operation.accept(repositories);
            return repositories;
        });
    }

    static String freshPath(OciRegistry registry) {
        return "oci://" + registry.host() + "/" + UUID.randomUUID();
    }

    static String refusal(Runnable action) {
        return Refusals.messageOf(PintleException.class, action);
    }
}
