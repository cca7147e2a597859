package dev.pintle.release.internal.preflight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldDiffTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a": [{"name": "x", "v": 1}]}          | {"a": [{"name": "w"}, {"name": "x", "v": 2}]} | a[w] a[x].v
            {"a": [{"name": "x"}, {"name": "y"}]}   | {"a": [{"name": "y"}, {"name": "x"}]}         | a[order]
            {"a": [{"v": 1}, {"v": 2}]}             | {"a": [{"v": 0}, {"v": 1}, {"v": 2}]}         | a[0]
            {"a": [{"name": "x"}, {"name": "x"}]}   | {"a": [{"name": "x"}]}                        | a[0]
            {"m": {"labels": {"a.b/c": "1"}}}       | {"m": {"labels": {}}}                         | m.labels[a.b/c]
            {"v": {}}                               | {"v": {"emptyDir": {}}}                       | v.emptyDir
            {"args": ["a"], "n": 1, "status": 1}    | {"args": ["a", "b"], "n": 1.0, "status": 2}   | args
            """)
    void namesWhatDiffers(String before, String after, String paths) {
        assertThat(FieldDiff.between(Json.read(before), Json.read(after)))
                .map(FieldChange::path)
                .containsExactly(paths.split(" ", -1));
    }

    @Test
    void findsAChangeExactlyWhenThereIsOne() {
        Random random = new Random(17);
        for (int i = 0; i < 5_000; i++) {
            JsonValue before = new JsonValue(object(random, 3));
            JsonValue after = random.nextInt(4) == 0 ? before : new JsonValue(object(random, 3));

            assertThat(FieldDiff.between(before, after).isEmpty())
                    .as("%s and %s", before, after)
                    .isEqualTo(before.equals(after));
        }
    }

    /** From so few names and values that two objects often have much in common. */
    private static Map<String, Object> object(Random random, int depth) {
        Map<String, Object> fields = new HashMap<>();
        for (String name : List.of("name", "a")) {
            switch (random.nextInt(depth == 0 ? 2 : 4)) {
                case 0 -> {}
                case 1 -> fields.put(name, "v" + random.nextInt(2));
                case 2 -> fields.put(name, object(random, depth - 1));
                default ->
                    fields.put(
                            name,
                            Stream.generate(() -> object(random, depth - 1))
                                    .limit(1 + random.nextInt(2))
                                    .toList());
            }
        }
        return fields;
    }
}
