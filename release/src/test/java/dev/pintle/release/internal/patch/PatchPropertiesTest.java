package dev.pintle.release.internal.patch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.support.internal.json.JsonValue;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PatchPropertiesTest {
    @Property(seed = "1", tries = 500, edgeCases = EdgeCasesMode.NONE)
    void aPatchLeadsFromTheOriginalToTheModified(
            @ForAll("objects") JsonValue original, @ForAll("objects") JsonValue modified) {
        assertThat(apply(original, JsonMerge.twoWay(original, modified))).isEqualTo(modified);
        assertThat(apply(original, JsonMerge.threeWay(original, modified, List.of(original))))
                .isEqualTo(modified);
    }

    @Property(seed = "1", tries = 500, edgeCases = EdgeCasesMode.NONE)
    void nothingIsLeftToDoAfterAThreeWayPatch(
            @ForAll("objects") JsonValue original,
            @ForAll("objects") JsonValue modified,
            @ForAll("objects") JsonValue live) {
        JsonValue merged = apply(live, JsonMerge.threeWay(original, modified, List.of(live)));
        assertThat(JsonMerge.threeWay(modified, modified, List.of(merged))).isEqualTo(JsonValue.EMPTY);
    }

    @Property(seed = "1", tries = 500, edgeCases = EdgeCasesMode.NONE)
    void withoutStrategiesAllWaysToMergeHaveOneEffect(
            @ForAll("objects") JsonValue original,
            @ForAll("objects") JsonValue modified,
            @ForAll("objects") JsonValue live) {
        JsonValue merged = apply(live, JsonMerge.threeWay(original, modified, List.of(live)));
        ThreeWay versions = new ThreeWay(original, modified, live);
        assertThat(apply(live, ObjectPatch.of(versions, MergeSchema.NONE, false)))
                .isEqualTo(merged);
        assertThat(LocalMerge.of(versions, MergeSchema.NONE)).isEqualTo(merged);
    }

    /** Without nulls, which a merge patch cannot set. */
    @Provide
    Arbitrary<JsonValue> objects() {
        Arbitrary<String> names = Arbitraries.of("a", "b", "c");
        Arbitrary<Object> value = Arbitraries.recursive(
                () -> Arbitraries.<Object>of(1L, 1.5, "x", true),
                inner -> Arbitraries.oneOf(
                        inner,
                        inner.list().ofMaxSize(2),
                        Arbitraries.maps(names, inner).ofMaxSize(3)),
                3);
        return Arbitraries.maps(names, value).ofMaxSize(3).map(JsonValue::new);
    }

    /** What a server does with a merge patch. */
    private static JsonValue apply(JsonValue target, JsonValue patch) {
        if (!JsonValues.isObject(patch)) {
            return patch;
        }
        JsonValue result = new JsonValue(target.fields());
        for (String name : patch.fields().keySet()) {
            result = patch.at(name).isPresent()
                    ? result.with(name, apply(target.at(name), patch.at(name)))
                    : result.without(name);
        }
        return result;
    }
}
