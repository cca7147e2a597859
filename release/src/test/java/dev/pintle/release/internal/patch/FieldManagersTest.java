package dev.pintle.release.internal.patch;

import static dev.pintle.release.internal.patch.Terse.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.json.JsonValue;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldManagersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {manager: helm, operation: Update, fieldsV1: {a: {}}}, {manager: other, operation: Update} \
                | {manager: helm, operation: Apply, fieldsV1: {a: {}}}, {manager: other, operation: Update}
            {manager: helm, operation: Update, subresource: status}, {manager: helm, operation: Update, fieldsV1: {}} \
                | {manager: helm, operation: Update, subresource: status}, {manager: helm, operation: Apply, fieldsV1: {}}
            {manager: helm, operation: Update, time: then, fieldsV1: {a: {}, b: {x: {}}}}, \
                {manager: helm, operation: Apply, time: now, fieldsV1: {a: {x: {}}, b: {y: {}}}} \
                | {manager: helm, operation: Apply, time: now, fieldsV1: {a: {".": {}, x: {}}, b: {x: {}, y: {}}}}
            {manager: helm, operation: Update, apiVersion: v2, fieldsV1: {a: {}}}, \
                {manager: helm, operation: Update, apiVersion: v1, fieldsV1: {b: {}}} \
                | {manager: helm, operation: Apply, apiVersion: v2, fieldsV1: {a: {}}}
            """)
    void updatesBecomeOneApply(String before, String after) {
        assertThat(FieldManagers.of(live(before), "helm").movedToServerSide().patch())
                .contains(json("[{op: replace, path: /metadata/managedFields, value: [" + after + "]},"
                        + "{op: replace, path: /metadata/resourceVersion, value: \"7\"}]"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''
            {manager: helm, operation: Apply}
            {manager: other, operation: Update}
            {manager: helm, operation: Update, subresource: scale}
            """)
    void nothingElseIsMoved(String entries) {
        assertThat(FieldManagers.of(live(entries), "helm").movedToServerSide().patch())
                .isEmpty();
    }

    private static JsonValue live(String entries) {
        return json("{metadata: {resourceVersion: \"7\", managedFields: [" + entries + "]}}");
    }
}
