package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The first search parses the index, and later ones go through its summary a chart at a time. */
class IndexSearchTest {
    /** Longer than the buffer through which the summary is read. */
    private static final String LONG = "grüß ".repeat(30_000) + "web";

    @AutoClose
    private final Workspace work = new Workspace();

    @BeforeEach
    void cacheAnIndex() {
        work.write("config/repositories.yaml", "repositories: [{name: r, url: 'https://charts.invalid'}]");
        work.write("cache/repository/r-index.yaml", """
                apiVersion: v1
                entries:
                  a:
                  - {name: a, version: 3.0.0, description: none}
                  - {name: a, version: 2.0.0, description: none, keywords: [web]}
                  - {name: a, version: 1.0.0, description: none, keywords: [web]}
                  b:
                  - {name: b, version: 3.0.0, description: none, keywords: [web]}
                  - {name: b, version: 2.0.0, description: LONG}
                  - {name: b, version: 1.0.0, description: LONG}
                  web:
                  - {name: web, version: 2.0.0-rc.1}
                  - {name: web, version: 1.0.0}
                """.replace("LONG", LONG));
    }

    private List<SearchHit> search(SearchQuery query) {
        return Repositories.builder(work.environment()).build().search(query);
    }

    private List<String> found(SearchQuery query) {
        return search(query).stream()
                .map(hit -> hit.name() + " " + hit.version())
                .toList();
    }

    @Test
    void eachChartShowsTheNewestOfItsBestMatches() {
        for (int run = 0; run < 2; run++) {
            assertThat(found(SearchQuery.of("web"))).containsExactly("web 1.0.0", "b 2.0.0", "a 2.0.0");
        }
        assertThat(found(SearchQuery.of("web").version("<2"))).containsExactly("web 1.0.0", "b 1.0.0", "a 1.0.0");
        assertThat(found(SearchQuery.of("web").allVersions(true)))
                .containsExactly("web 1.0.0", "b 2.0.0", "b 1.0.0", "a 2.0.0", "a 1.0.0", "b 3.0.0");
        assertThat(search(SearchQuery.of("grüß")))
                .extracting(SearchHit::description)
                .containsExactly(LONG);
    }

    @Test
    void aSummaryThatEndsAfterSomeChartsLosesAndRepeatsNone() throws IOException {
        List<String> all = found(SearchQuery.of("").allVersions(true));
        Path summary = work.path("cache/repository/r-index.pintle");
        byte[] whole = Files.readAllBytes(summary);
        Files.write(summary, Arrays.copyOf(whole, whole.length / 2));

        assertThat(found(SearchQuery.of("").allVersions(true))).hasSize(7).isEqualTo(all);
        assertThat(summary).hasBinaryContent(whole);
    }
}
