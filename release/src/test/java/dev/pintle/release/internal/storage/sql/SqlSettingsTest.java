package dev.pintle.release.internal.storage.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here connects. */
class SqlSettingsTest {
    @Test
    void theStringWinsOverTheEnvironment() {
        SqlSettings settings = new SqlSettings(
                "postgresql://[::1]:1,b:2/my%20db?search_path=a,+b",
                Map.of("PGHOST", "other", "PGUSER", "me", "PGPASSWORD", "word"));
        assertThat(settings.url()).isEqualTo("jdbc:postgresql://[::1]:1,b:2/my+db");
        assertThat(settings.properties())
                .containsEntry("user", "me")
                .containsEntry("password", "word")
                .containsEntry("sslmode", "require")
                .containsEntry("options", "-c search_path=a,\\ b");
    }

    @Test
    void aPasswordFileCountsOnlyIfItIsPrivate() throws IOException {
        try (Scratch home = new Scratch()) {
            Path file = home.write(".pgpass", "h:2:*:me:other\r\nh:1:*:me:a\\:b\r\n");
            SqlSettings settings = new SqlSettings(
                    "host=h port=1 user=me", Map.of("HOME", home.path().toString()));
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
            assertThat(settings.properties()).containsEntry("password", "");
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
            assertThat(settings.properties()).containsEntry("password", "a:b");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password=a s3cr3t",
                "password='s3cr3t",
                "postgres://u:s3cr3t/x@h:1/d",
                "postgres://u:s3cr3t%zz@h:1/d",
                "mysql://u:s3cr3t@h:1/d",
                "host=/s3cr3t",
                "port=s3cr3t",
                "sslmode=s3cr3t",
                "service=s3cr3t"
            })
    void aFaultyStringIsRefusedAndNotQuoted(String text) {
        assertThatThrownBy(() -> {
                    SqlSettings settings = new SqlSettings(text, Map.of());
                    settings.properties();
                })
                .hasMessageStartingWith("invalid connection string: ")
                .hasMessageNotContaining("s3cr3t")
                .hasNoCause();
    }
}
