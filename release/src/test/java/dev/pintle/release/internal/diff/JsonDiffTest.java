package dev.pintle.release.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class JsonDiffTest {
    @Test
    void oneInsertionIsOneEdit() {
        assertThat(JsonDiff.between(Json.read("{\"a\":[1,2,3]}"), Json.read("{\"a\":[1,9,2,3],\"b\":null}")))
                .containsExactly(new JsonDiff.Edit(List.of("a", 1), JsonValue.MISSING, new JsonValue(9L)));
    }

    @Property(seed = "1", tries = 300)
    void theEditsLeadFromOneObjectToTheOther(@ForAll("trees") Object before, @ForAll("trees") Object after) {
        JsonValue result = JsonValue.EMPTY.with("root", before);
        JsonValue wanted = JsonValue.EMPTY.with("root", after);
        List<JsonDiff.Edit> edits = JsonDiff.between(result, wanted);
        // Removals go last and from the end, where their old indexes still hold.
        Deque<JsonDiff.Edit> removals = new ArrayDeque<>();
        for (JsonDiff.Edit edit : edits) {
            if (edit.after().isPresent()) {
                result = applied(result, edit.path(), edit);
            } else {
                removals.push(edit);
            }
        }
        for (JsonDiff.Edit removal : removals) {
            result = applied(result, removal.path(), removal);
        }
        assertThat(result).isEqualTo(wanted);
    }

    @Provide
    Arbitrary<Object> trees() {
        return Arbitraries.recursive(
                () -> Arbitraries.<Object>of(1L, 2L, "x"),
                part -> Arbitraries.oneOf(
                        part,
                        part.list().ofMaxSize(4).map(Object.class::cast),
                        Arbitraries.maps(Arbitraries.of("a", "b", "c"), part)
                                .ofMaxSize(3)
                                .map(Object.class::cast)),
                3);
    }

    private static JsonValue applied(JsonValue value, List<Object> path, JsonDiff.Edit edit) {
        if (path.isEmpty()) {
            assertThat(value).isEqualTo(edit.before());
            return edit.after();
        }
        List<Object> rest = path.subList(1, path.size());
        if (path.get(0) instanceof String key) {
            JsonValue field = applied(value.at(key), rest, edit);
            return field.isPresent() ? value.with(key, field) : value.without(key);
        }
        int index = (Integer) path.get(0);
        List<JsonValue> items = new ArrayList<>(value.items());
        if (rest.isEmpty() && !edit.before().isPresent()) {
            items.add(index, edit.after());
        } else {
            items.set(index, applied(items.get(index), rest, edit));
        }
        return new JsonValue(items.stream()
                .filter(JsonValue::isPresent)
                .map(JsonValue::value)
                .toList());
    }
}
