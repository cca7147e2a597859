package dev.pintle.chart.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class YamlPropertiesTest {
    @Property(seed = "1", tries = 400)
    void whatIsWrittenReadsBack(@ForAll("documents") Map<String, Object> data) {
        Dict dict = JavaValues.toDict(data);
        String yaml = Yaml.write(dict);
        assertThat(JsonWriter.compact(Yaml.read(yaml))).as(yaml).isEqualTo(JsonWriter.compact(dict));
    }

    @Property(seed = "1", tries = 5000)
    void anyTextIsReadOrRefusedAtAPlaceInIt(@ForAll("noise") String text) {
        try {
            assertThat(JsonWriter.compact(Yaml.read(GoString.of(text)))).isNotEmpty();
        } catch (YamlError e) {
            assertThat(e.position("f", 0).line())
                    .isBetween(1, (int) text.lines().count() + 1);
        }
    }

    @Provide
    Arbitrary<Map<String, Object>> documents() {
        Arbitrary<String> text =
                Arbitraries.strings().withChars("ay1. \n\t:#-'\"\\é世").ofMaxLength(120);
        Arbitrary<Object> scalar = Arbitraries.oneOf(text, Arbitraries.doubles(), Arbitraries.of(true, false));
        Arbitrary<Object> value = Arbitraries.recursive(
                () -> scalar,
                inner -> Arbitraries.oneOf(
                        inner,
                        inner.list().ofMaxSize(3),
                        Arbitraries.maps(text, inner).ofMaxSize(3)),
                3);
        return Arbitraries.maps(text, value).ofMaxSize(4);
    }

    @Provide
    Arbitrary<String> noise() {
        return Arbitraries.strings()
                .withChars("a1   \n\n\t::--?#'\"\\[]{},&*!|>%.<é")
                .ofMaxLength(16);
    }
}
