package dev.pintle.release.internal.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.release.internal.storage.StoredIntegers;
import dev.pintle.support.internal.json.JsonValue;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KnownSecretsTest {
    @Test
    void aStoredIntegerIsMaskedWithAllItsDigits() {
        JsonValue record = JsonValue.EMPTY.with("name", "r").with("config", Map.of("token", 1234567890123456789L));
        KnownSecrets secrets = new KnownSecrets();
        secrets.noteRecord(RecordFormat.decode(RecordFormat.encode(StoredIntegers.notedIn(record))));
        assertThat(secrets.mask("id: 1234567890123456789")).isEqualTo("id: ***");
    }
}
