package dev.pintle.release.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.util.Base64;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class RecordFormatTest {
    @Property(seed = "1", tries = 300)
    void whatIsEncodedIsDecoded(
            @ForAll String text,
            @ForAll @Size(max = 5) Map<String, String> values,
            @ForAll @IntRange(min = 1) int revision) {
        JsonValue release = RecordFormat.normalise(JsonValue.EMPTY
                .with("name", "r")
                .with("manifest", text)
                .with("config", values)
                .with("version", (long) revision));
        assertThat(RecordFormat.decode(RecordFormat.encode(release))).isEqualTo(release);
    }

    @Test
    void plainJsonAndHelm3sEmptyTimesAreRead() {
        String json =
                "{\"version\":1,\"info\":{\"deleted\":\"\",\"status\":\"deployed\"},\"name\":\"r\",\"unknown\":1}";
        assertThat(Json.write(RecordFormat.decode(base64(json))))
                .isEqualTo("{\"name\":\"r\",\"info\":{\"status\":\"deployed\"},\"version\":1}");
    }

    @Test
    void damageIsNamed() {
        assertThatThrownBy(() -> RecordFormat.decode("H4sIAAAA")).hasMessage("it is not base64 of gzipped JSON");
        assertThatThrownBy(() -> RecordFormat.decode(base64("{}"))).hasMessage("it holds no release");
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
