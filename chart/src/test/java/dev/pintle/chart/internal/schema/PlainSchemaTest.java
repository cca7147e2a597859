package dev.pintle.chart.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.networknt.schema.Schema;
import dev.pintle.gotemplate.internal.json.JsonReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PlainSchemaTest {
    private static final List<String> VALUES = List.of("""
            null true 0 -1 1.5 1e30 "" "string" "text" "(" "#/$defs/a" "#/%" "json-schema.org/schema" [] [1] [1,1.0] [{}] [true]
            ["a"] ["a","a"] ["null","null"] ["null","array"] {} {"a":{}} {"a":true} {"a":1} {"type":1} {"a":{"type":1}} [{"type":1}]
            """.strip().split("\\s", -1));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://json-schema.org/schema#",
                "http://json-schema.org/draft-04/schema#",
                "http://json-schema.org/draft-06/schema",
                "https://json-schema.org/draft-07/schema#",
                "https://json-schema.org/draft/2019-09/schema",
                "https://json-schema.org/draft/2020-12/schema"
            })
    void whatIsPlainMeetsTheDraft(String draft) {
        Set<String> keywords = keywordsOf(CompiledSchema.DRAFTS.named(draft).schema());
        assertThat(keywords).contains("type", "multipleOf", "$schema");
        List<String> plain = new ArrayList<>();
        for (String keyword : keywords) {
            for (String value : VALUES) {
                String text = "{\"$schema\": \"" + draft + "\", \"not\": {\"" + keyword + "\": " + value + "}}";
                JsonNode tree = SchemaDocument.treeOf(JsonReader.read(text));
                if (PlainSchema.isPlain(tree)) {
                    plain.add(keyword + " " + value);
                    assertThatCode(() -> new SchemaDocument("", text).requireDraft(tree, CompiledSchema.DRAFTS))
                            .as(text)
                            .doesNotThrowAnyException();
                }
            }
        }
        assertThat(plain).contains("type \"string\"", "properties {\"a\":{}}", "required [\"a\"]", "minLength 0");
    }

    /** The newer drafts are made of parts. */
    private static Set<String> keywordsOf(Schema draft) {
        Set<String> keywords =
                new TreeSet<>(draft.getSchemaNode().path("properties").propertyNames());
        for (JsonNode part : draft.getSchemaNode().path("allOf")) {
            keywords.addAll(keywordsOf(draft.getSchemaContext()
                    .getSchemaRegistry()
                    .getSchema(
                            draft.getSchemaLocation().resolve(part.path("$ref").stringValue()))));
        }
        return keywords;
    }
}
