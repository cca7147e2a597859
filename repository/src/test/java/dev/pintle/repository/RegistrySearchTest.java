package dev.pintle.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.testbed.hosting.WebServer;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Listing a chart's versions from its tags. */
class RegistrySearchTest extends WithARegistry {
    private final SearchQuery newest = SearchQuery.of(chart).access(PLAIN);
    private final SearchQuery all = newest.allVersions(true);

    @BeforeEach
    void pushVersions() {
        List.of("1.2.0", "1.10.0+b1", "v0.9.0", "2.0.0-rc.1").forEach(this::push);
        storeImage("3.0.0");
        storeImage("latest");
    }

    @Test
    void listsChartsNewestFirst() {
        assertThat(versions(newest)).containsExactly("1.10.0+b1");
        assertThat(versions(all)).containsExactly("1.10.0+b1", "1.2.0", "v0.9.0");
        assertThat(versions(newest.version(">0.0.0-0"))).containsExactly("2.0.0-rc.1");
        assertThat(versions(all.version("~1.2"))).containsExactly("1.2.0");
        assertThat(versions(all.version("^7"))).isEmpty();
        SearchHit hit = with(repositories -> repositories.search(newest)).get(0);
        assertThat(List.of(hit.repository().name() + "/" + hit.name(), hit.appVersion(), hit.description(), hit.url()))
                .containsExactly(chart, "app", "A", chart + ":1.10.0_b1");
    }

    @Test
    void needsTheLoginAndAReferenceWithNoTag() {
        requireLogin();
        assertThatThrownBy(() -> versions(all)).hasMessageContaining("401");
        assertThat(versions(all.access(LOGIN.plainHttp(true)))).hasSize(3);
        assertThatThrownBy(() -> versions(SearchQuery.of(chart + ":1.2.0").access(PLAIN)))
                .hasMessageContaining("no tag");
    }

    @Test
    void aRateLimitLeavesTheTagsAndOneWarning() {
        registry.quirk = request -> Optional.of(WebServer.Answer.of(429, "", "Retry-After", "3600"))
                .filter(answer -> request.getRequestURI().getPath().contains("/manifests/"));
        events.clear();
        assertThat(versions(all.version("^1"))).containsExactly("1.10.0+b1", "1.2.0");
        assertThat(events).singleElement().asString().contains("429");
    }

    private List<String> versions(SearchQuery query) {
        return with(repositories -> repositories.search(query)).stream()
                .map(SearchHit::version)
                .toList();
    }
}
