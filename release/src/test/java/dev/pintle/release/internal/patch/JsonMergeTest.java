package dev.pintle.release.internal.patch;

import static dev.pintle.release.internal.patch.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonMergeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {a: 1, b: [2]} | {a: 1.0, b: [2.0]} | {}
            {a: {b: 1, c: 1}} | {a: {b: 1, d: 1}} | {a: {c: null, d: 1}}
            {a: [{b: 1}, 2]} | {a: [{b: 1}]} | {a: [{b: 1}]}
            {a: 1} | {a: {}} | {a: {}}
            {a: null} | {a: null, b: null} | {b: null}
            """)
    void twoWay(String original, String modified, String patch) {
        assertThat(JsonMerge.twoWay(json(original), json(modified))).isEqualTo(json(patch));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {a: 1} | {a: 1} | {a: 2, z: 1} | {a: 1}
            {a: {b: 1}} | {a: {c: 1}} | {a: {z: 1}} | {a: {b: null, c: 1}}
            {a: {}} | {a: {}} | {} | {a: {}}
            {a: {}} | {a: {}} | {a: {z: 1}} | {}
            {a: null} | {a: null} | {a: 1} | {}
            {} | {a: [{b: null}, null]} | {} | {a: [{}, null]}
            """)
    void threeWay(String original, String modified, String live, String patch) {
        assertThat(JsonMerge.threeWay(json(original), json(modified), List.of(json(live))))
                .isEqualTo(json(patch));
    }
}
