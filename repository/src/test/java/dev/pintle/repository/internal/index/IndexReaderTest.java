package dev.pintle.repository.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.Slice;
import dev.pintle.testbed.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IndexReaderTest {
    @Property(seed = "1", tries = 100)
    void yamlAndJsonAndTheSummaryReadAlike(@ForAll @Size(max = 5) List<@StringLength(max = 200) String> texts) {
        Dict charts = new Dict();
        for (int i = 0; i < texts.size(); i++) {
            String text = GoString.of(texts.get(i));
            charts.put(
                    "c" + i,
                    Slice.of(List.of(new Dict()
                            .put("name", "c")
                            .put("version", i + ".0.0")
                            .put("description", text)
                            .put("keywords", Slice.of(List.of(text))))));
        }
        Dict index = new Dict().put("apiVersion", "v1").put("entries", charts);
        try (Scratch cache = new Scratch()) {
            cache.write("j-index.yaml", GoString.bytes(JsonWriter.compact(index)));
            cache.write("y-index.yaml", GoString.bytes(Yaml.writePretty(index)));
            Index json = new CachedIndex(cache.path(), "j", warning -> {}).read();
            CachedIndex yaml = new CachedIndex(cache.path(), "y", warning -> {});
            assertThat(json.charts()).hasSameSizeAs(texts);
            assertThat(yaml.read()).isEqualTo(json);
            assertThat(ParsedIndexCache.read(
                                    cache.path().resolve("y-index.pintle"),
                                    cache.path().resolve("y-index.yaml"))
                            .map(ParsedIndexCache::index))
                    .contains(json);
        }
    }

    @Test
    void aSummaryThatIsCutShortIsIgnored() throws IOException {
        try (Scratch cache = new Scratch()) {
            cache.write("r-index.yaml", "{apiVersion: v1, entries: {a: [{name: a, version: 1.0.0}]}}");
            CachedIndex cached = new CachedIndex(cache.path(), "r", warning -> {});
            Index whole = cached.read();
            byte[] summary = Files.readAllBytes(cache.path().resolve("r-index.pintle"));
            for (int length = 0; length < summary.length; length += 3) {
                cache.write("r-index.pintle", Arrays.copyOf(summary, length));
                assertThat(cached.read()).isEqualTo(whole);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "entries: {a: [{name: a, version: 1.0.0, home: x, home: y}, TWO]}",
                "entries: {a: [{name: a, version: 1.0.0, maintainers: [{name: x, name: y, age: 3}]}, TWO]}",
                "entries: {a: [{name: a, version: 1.0.0, dependencies: [{name: d, stars: 5}]}, TWO]}",
                "entries: {a: [{name: a, version: 1.0.0, appVersion: 7}, TWO]}",
                "entries: {a: [ONE], a: [TWO], a: null}",
                "entries: {a: [ONE]}\nentries: {a: [TWO]}",
                "entries: {a: [ONE, TWO]}\napiVersion: v1",
                "entries: {a: [ONE, TWO]}\nmirrors: {é: [x]}",
                "entries: {a: [ONE, {name: a, version: 3.0.0, keywords: {}}, TWO]}",
                "entries: {a: [ONE, {name: a, version: 3.10}, TWO]}",
                "entries: {a: [ONE, {name: a, version: 3.0.0, created: soon}, TWO]}"
            })
    void aFlawCostsNoSoundEntryAndStaysOutOfTheCache(String body) {
        String index = "apiVersion: v1\n"
                + body.replace("ONE", "{name: a, version: 1.0.0}").replace("TWO", "{name: a, version: 2.0.0}");
        try (Scratch cache = new Scratch()) {
            List<String> warnings = new ArrayList<>();
            Index read =
                    new CachedIndex(cache.path(), "r", warnings::add).replace(index.getBytes(UTF_8), Runnable::run);
            assertThat(read.charts().get("a")).map(IndexEntry::version).containsExactly("2.0.0", "1.0.0");
            assertThat(warnings).last().asString().contains("a flaw for which Helm refuses it");

            IndexReader<IndexEntry> again = new IndexReader<>(IndexEntry.class, IndexEntry::of, warnings::add);
            assertThat(again.read(cache.path().resolve("r-index.yaml"))).isEqualTo(read.charts());
            assertThat(again.flaw()).isEmpty();
        }
    }

    @Test
    void aMergeRefusesAnEntryThatItWouldLoseOrRespell() {
        try (Scratch folder = new Scratch()) {
            Path index = folder.write(
                    "i.yaml", "{apiVersion: v1, entries: {a: [{name: a, version: 1.0.0, appVersion: 1.10}]}}");
            assertThatThrownBy(() -> new IndexBuilder(Clock.systemUTC(), warning -> {}).merge(index))
                    .hasMessageContaining("cannot unmarshal number");
        }
    }
}
