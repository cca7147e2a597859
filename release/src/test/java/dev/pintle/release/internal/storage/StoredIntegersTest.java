package dev.pintle.release.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StoredIntegersTest {
    @Test
    void anyValuesComeBackFromARecordWithTheirTypes() {
        Random random = new Random(20);
        for (int i = 0; i < 300; i++) {
            Map<String, Object> values = Map.of("top", value(random, 4));
            assertThat(StoredIntegers.valuesOf(stored(values)).value()).isEqualTo(values);
        }
    }

    @Test
    void aValueThatWasChangedSinceStaysAsItIs() {
        JsonValue changed = stored(Map.of("a", 1L, "b", 2L, "c", List.of(3L)))
                .with("config", Map.of("a", 7.0, "b", "text", "c", 3.0));
        assertThat(StoredIntegers.valuesOf(changed).value()).isEqualTo(changed.fields("config"));
    }

    @Test
    void aRecordWithoutIntegersIsHelms() {
        assertThat(stored(Map.of("a", List.of(1.0, "2"))).fields()).doesNotContainKey(RecordFormat.INTEGERS);
    }

    /** Written twice, as a revision is when it is superseded. */
    private static JsonValue stored(Map<String, ?> values) {
        JsonValue record =
                StoredIntegers.notedIn(JsonValue.EMPTY.with("name", "r").with("config", values));
        return RecordFormat.decode(RecordFormat.encode(RecordFormat.decode(RecordFormat.encode(record))));
    }

    private static Object value(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 6)) {
            case 0 -> (Object) (random.nextLong() >> random.nextInt(64));
            case 1 -> (Object) (double) random.nextInt();
            case 2 -> "7";
            case 3 ->
                Stream.generate(() -> value(random, depth - 1))
                        .limit(random.nextInt(4))
                        .toList();
            default -> Stream.of("", "0", "a/b").collect(Collectors.toMap(key -> key, key -> value(random, depth - 1)));
        };
    }
}
