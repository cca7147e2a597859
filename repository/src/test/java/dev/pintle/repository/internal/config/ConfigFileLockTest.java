package dev.pintle.repository.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.process.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigFileLockTest {
    @TempDir
    private Path folder;

    @Test
    void aHeldFileHoldsUpOnlyThoseWhoWantTheSame() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("link"), folder);
        CompletableFuture<String> same = new CompletableFuture<>();
        lock(folder.resolve("a.yaml")).holding(() -> {
            Thread waiter =
                    new Thread(() -> same.complete(lock(link.resolve("a.yaml")).holding(() -> "same")));
            waiter.start();
            assertThat(CompletableFuture.supplyAsync(
                            () -> lock(folder.resolve("b.yaml")).holding(() -> "other"),
                            work -> new Thread(work).start()))
                    .succeedsWithin(Duration.ofMinutes(1));
            while (waiter.isAlive() && waiter.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            assertThat(waiter.isAlive()).isTrue();
            return "held";
        });
        assertThat(same).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("same");
    }

    private ConfigFileLock lock(Path file) {
        return ConfigFileLock.guarding(file, new Environment(Map.of(), folder));
    }
}
