package dev.pintle.repository.internal.dependency;

import dev.pintle.repository.internal.fetch.ChartQuery;
import dev.pintle.repository.internal.web.ServerAccess;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one {@code dependency update} or {@code dependency build}.
 *
 * @param accessByUrl wins over {@code registryAccess}, and also serves the repositories that were not added
 * @param refreshes whether the indexes are fetched first
 * @param archiveTime for every file in the archives of {@code file://} dependencies; null keeps the files' own
 */
public record DependencyOptions(
        Path chart,
        ServerAccess registryAccess,
        @Nullable Function<String, ServerAccess> accessByUrl,
        boolean refreshes,
        boolean checksDigests,
        boolean isRecursive,
        @Nullable Instant archiveTime,
        ChartQuery.Checks checks) {
    ServerAccess accessToRegistry(String url) {
        return accessByUrl == null ? registryAccess : accessByUrl.apply(url);
    }

    ServerAccess accessToRepository(String url) {
        return accessByUrl == null ? ServerAccess.NONE : accessByUrl.apply(url);
    }
}
