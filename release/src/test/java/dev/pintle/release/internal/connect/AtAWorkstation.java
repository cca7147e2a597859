package dev.pintle.release.internal.connect;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a workstation of its own. */
@Timeout(120)
abstract class AtAWorkstation {
    Workstation desk;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException, GeneralSecurityException {
        desk = new Workstation(folder);
    }

    @AfterEach
    void close() throws IOException {
        desk.close();
    }
}
