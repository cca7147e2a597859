package dev.pintle.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.InProcess;
import dev.pintle.repository.RepositoryEvent;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    @Test
    void aTerminalSeesTheDownloadGrowAndGo() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        ProgressLine line = new ProgressLine(InProcess.onTerminal(err));
        for (long bytes : new long[] {10, 1_000_000, 1_000_010, 2_000_000, 3_000_000}) {
            line.accept(new RepositoryEvent.Received("index.yaml", bytes, 3_000_000));
        }
        assertThat(err.toString(UTF_8).replace("\r\033[K", "<erase>"))
                .isEqualTo("<erase>index.yaml  1.0 of 3.0 MB<erase>index.yaml  2.0 of 3.0 MB<erase>");
    }
}
