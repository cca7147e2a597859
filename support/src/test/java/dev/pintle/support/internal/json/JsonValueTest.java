package dev.pintle.support.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonValueTest {
    private static final String TEXT = "{\"a\":{\"b\":\"x\",\"n\":2},\"on\":true}";

    private final JsonValue value = Json.read(TEXT);

    @Test
    void whatIsMissingOrOfAnotherTypeReadsAsEmpty() {
        assertThat(value.text("a", "b")).isEqualTo("x");
        assertThat(value.text("a", "b", "deeper")).isEmpty();
        assertThat(value.items("a")).isEmpty();
        assertThat(value.fields("on")).isEmpty();
        assertThat(value.isTrue("a", "b")).isFalse();
        assertThat(value.at("a", "b").numberOr(7)).isEqualTo(7);
        assertThat(value.texts("a")).isEqualTo(Map.of("b", "x", "n", ""));
    }

    @Test
    void aChangeMakesACopy() {
        assertThat(Json.write(value.withAt(1, "c", "d").withoutAt("a", "b").without("on")))
                .isEqualTo("{\"a\":{\"n\":2},\"c\":{\"d\":1}}");
        assertThat(Json.write(value)).isEqualTo(TEXT);
    }

    @Test
    void removingWhatIsNotThereAddsNoParents() {
        assertThat(value.withoutAt("c", "d")).isEqualTo(value);
    }
}
