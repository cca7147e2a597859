package dev.pintle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.repository.RepositoryEvent;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgressLineTest {
    @ParameterizedTest
    @CsvSource({"true, <erase>index.yaml  1.0 of 3.0 MB<erase>index.yaml  2.0 of 3.0 MB<erase>", "false, ''"})
    void aTerminalSeesTheDownloadGrowAndGo(boolean isTerminal, String expected) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Invocation.Host host = new Invocation.Host(false, isTerminal, false, () -> {}, Invocation.Host.NONE.prompter());
        ProgressLine line = new ProgressLine(new Invocation(
                "pintle",
                List.of(),
                Map.of(),
                Path.of(""),
                Clock.systemUTC(),
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintStream(err, true, UTF_8),
                host));
        for (long bytes : new long[] {10, 1_000_000, 1_000_010, 2_000_000, 3_000_000}) {
            line.accept(new RepositoryEvent.Received("index.yaml", bytes, 3_000_000));
        }
        assertThat(err.toString(UTF_8).replace("\r\033[K", "<erase>")).isEqualTo(expected);
    }
}
