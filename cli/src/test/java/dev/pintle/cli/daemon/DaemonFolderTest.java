package dev.pintle.cli.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DaemonFolderTest {
    @TempDir
    private Path daemons;

    @Test
    void aUsersFolderWithALikeNameIsNoDaemons() throws IOException {
        Files.writeString(Files.createDirectory(daemons.resolve("backup-2024")).resolve("notes"), "mine");
        DaemonFolder ours = new DaemonFolder(Files.createDirectory(daemons.resolve("build-1a2b")));
        ours.openStartLock().close();

        assertThat(new Launcher(daemons, "build", daemons, daemons).folders()).containsExactly(ours);
    }
}
