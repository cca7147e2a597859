package dev.pintle.support.internal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.support.internal.report.OperationFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private static final int[] CHARACTERS =
            "a\"\\/<>&\0\n\t\177é世\u2028😀".codePoints().toArray();

    @Test
    void whatIsWrittenReadsBackTheSame() {
        Random random = new Random(Long.getLong("pintle.seed", 1));
        for (int i = 0; i < 1000; i++) {
            Object value = randomValue(random, 3);
            String compact = Json.write(value);

            assertThat(Json.read(compact).value()).as(compact).isEqualTo(value);
            assertThat(Json.write(Json.read(Json.indented(value, "\t")))).isEqualTo(compact);
        }
    }

    /** A double always has a fraction here, since a whole one reads back as a long. */
    private static Object randomValue(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 5 : 7)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> random.nextLong() >> random.nextInt(64);
            case 3 -> Math.scalb(random.nextInt() + 0.5, -random.nextInt(200));
            case 4 -> randomText(random);
            case 5 ->
                Stream.generate(() -> randomValue(random, depth - 1))
                        .limit(random.nextInt(4))
                        .toList();
            default -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                for (int i = random.nextInt(4); i > 0; i--) {
                    fields.put(randomText(random), randomValue(random, depth - 1));
                }
                yield fields;
            }
        };
    }

    private static String randomText(Random random) {
        int[] characters = random.ints(random.nextInt(6), 0, CHARACTERS.length)
                .map(i -> CHARACTERS[i])
                .toArray();
        return new String(characters, 0, characters.length);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "<a>&/"                     | "\\u003ca\\u003e\\u0026/"
            "\\u2028\\u00e9\\u001F"     | "\\u2028é\\u001f"
            [1.0, 1e21, 1e-7, 0.000001] | [1,1e+21,1e-7,0.000001]
            9007199254740993            | 9007199254740993
            18446744073709551616        | 18446744073709552000
            {"b": null, "a": {}}        | {"b":null,"a":{}}
            """)
    void textAndNumbersAreWrittenAsGoWritesThem(String given, String written) {
        assertThat(Json.write(Json.read(given))).isEqualTo(written);
    }

    @Test
    void indentingKeepsEmptyMapsAndListsOnOneLine() {
        assertThat(Json.indented(Json.read("{\"a\":[1],\"b\":{},\"c\":[]}"), "\t"))
                .isEqualTo("{\n\t\"a\": [\n\t\t1\n\t],\n\t\"b\": {},\n\t\"c\": []\n}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "[1,", "{a: 1}", "<html>", "\"open"})
    void malformedTextIsRefused(String text) {
        assertThatThrownBy(() -> Json.read(text))
                .isInstanceOf(OperationFailure.class)
                .hasMessageStartingWith("invalid JSON: ");
    }

    @Test
    void keysAreSortedByTheirBytesAtEveryDepth() {
        JsonValue value = Json.read("{\"😀\":1,\"～\":[{\"b\":2,\"B\":3}]}");

        JsonValue sorted = GoMaps.sorted(value);
        assertThat(sorted.fields().keySet()).containsExactly("～", "😀");
        assertThat(Json.write(sorted.at("～"))).isEqualTo("[{\"B\":3,\"b\":2}]");
    }

    @Test
    void storedValuesHoldOnlyFloats() {
        assertThat(GoMaps.withFloats(Json.read("[1, [2]]")).value()).isEqualTo(List.of(1.0, List.of(2.0)));
    }
}
