package dev.pintle.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.support.internal.json.Json;
import dev.pintle.testbed.hosting.Account;
import dev.pintle.testbed.hosting.StandInRegistry;
import dev.pintle.testbed.hosting.WebServer;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;

/** A registry in memory, to which versions of the chart {@code a} are pushed. */
abstract class WithARegistry extends WithAServer {
    static final Access PLAIN = Access.standard().plainHttp(true);

    @AutoClose
    final StandInRegistry registry = new StandInRegistry();

    final String chart = "oci://" + registry.host() + "/c/a";

    /** Returns the manifest's digest. */
    String push(String version) {
        home.write(
                "a/Chart.yaml", "{apiVersion: v2, name: a, version: " + version + ", appVersion: app, description: A}");
        Path file = ChartArchive.of(Chart.load(home.path().resolve("a"))).saveIn(home.path());
        return with(repositories -> repositories.push(file, "oci://" + registry.host() + "/c", PLAIN))
                .digest();
    }

    /** Stores a manifest under a tag and under its digest, which it returns. */
    String store(String tag, Object json) {
        byte[] bytes = Json.write(json).getBytes(UTF_8);
        registry.stored.put(tag, bytes);
        registry.stored.put(StandInRegistry.digestOf(bytes), bytes);
        return StandInRegistry.digestOf(bytes);
    }

    String storeImage(String tag) {
        return store(tag, Map.of("config", Map.of("mediaType", "application/vnd.oci.image.config.v1+json")));
    }

    void requireLogin() {
        registry.quirk =
                request -> Account.BASIC.equals(request.getRequestHeaders().getFirst("Authorization"))
                        ? Optional.empty()
                        : Optional.of(WebServer.Answer.of(401, "", "WWW-Authenticate", "Basic realm=r"));
    }

    Download pull(String reference, Access access) {
        return with(
                repositories -> repositories.fetch(ChartReference.of(reference).access(access)));
    }
}
