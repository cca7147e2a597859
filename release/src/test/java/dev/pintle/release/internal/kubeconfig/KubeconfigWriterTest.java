package dev.pintle.release.internal.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writing in place. {@link MountedKubeconfigIT} shows when that happens. */
class KubeconfigWriterTest {
    private static final String OLD = "token: old\nkind: Config\n";
    private static final byte[] SPACE = {' '};

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"x", "new", "much longer"})
    void aKillAfterAnyWriteLeavesTheOldContentOrTheNew(String token) throws IOException {
        Path file = Files.writeString(folder.resolve("config"), OLD);
        String content = OLD.replace("old", token);
        List<String> seen = new ArrayList<>();
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw") {
            @Override
            public void write(byte[] bytes) throws IOException {
                super.write(bytes);
                seen.add(Files.readString(file).stripTrailing() + "\n");
            }
        }) {
            KubeconfigWriter.overwrite(open, content.getBytes(UTF_8), SPACE);
        }
        assertThat(seen).isNotEmpty().isSubsetOf(OLD, content);
        assertThat(Files.readString(file)).isEqualTo(content);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "new", "much longer"})
    void aFailureAfterAnyByteLeavesTheOldContent(String token) throws IOException {
        byte[] content = OLD.replace("old", token).getBytes(UTF_8);
        for (int count = 0; count < content.length + Math.abs(content.length - OLD.length()); count++) {
            Path file = Files.writeString(folder.resolve("config"), OLD);
            try (RandomAccessFile open = new FailingOnce(file, count)) {
                assertThatThrownBy(() -> KubeconfigWriter.overwrite(open, content, SPACE))
                        .hasMessage("Input/output error");
            }
            assertThat(Files.readString(file)).isEqualTo(OLD);
        }
    }

    private static final class FailingOnce extends RandomAccessFile {
        private int bytesLeft;

        FailingOnce(Path file, int bytesLeft) throws IOException {
            super(file.toFile(), "rw");
            this.bytesLeft = bytesLeft;
        }

        @Override
        public void write(byte[] bytes) throws IOException {
            int count = Math.min(bytes.length, bytesLeft);
            write(bytes, 0, count);
            bytesLeft -= count;
            if (count < bytes.length) {
                bytesLeft = Integer.MAX_VALUE;
                throw new IOException("Input/output error");
            }
        }
    }
}
