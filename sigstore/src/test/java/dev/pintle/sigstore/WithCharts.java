package dev.pintle.sigstore;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.PintleException;
import dev.pintle.repository.Access;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.OciChart;
import dev.pintle.repository.Repositories;
import dev.pintle.testbed.Refusals;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.sigstore.Cosign;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;

/** A workspace from which charts are pushed, for Pintle and real cosign to sign and verify. */
abstract class WithCharts {
    static final Access PLAIN = Access.standard().plainHttp(true);

    static final String SBOM = "{\r\n  \"spdxVersion\": \"SPDX-2.3\"\r\n}\r\n";
    static final String SBOM_FLAGS = " --type spdxjson --predicate sbom.json";

    @AutoClose
    final Workspace work = new Workspace();

    @AutoClose
    final Repositories repositories = Repositories.builder(work.environment()).build();

    @BeforeEach
    void writeSbom() {
        work.write("sbom.json", SBOM);
    }

    static String freshPath(OciRegistry registry) {
        return registry.host() + "/" + UUID.randomUUID();
    }

    /** Pushes an unsigned chart to a path of its own in a real registry. */
    OciChart push() {
        return push("good", freshPath(OciRegistry.OPEN), PLAIN);
    }

    /** All charts are {@code a} 1.0.0 and differ in their description, so a second push to a path moves the tag. */
    OciChart push(String description, String path, Access access) {
        work.write("a/Chart.yaml", "{apiVersion: v2, name: a, version: 1.0.0, description: " + description + "}");
        Path archive = ChartArchive.of(Chart.load(work.path("a"))).saveIn(work.path(description));
        repositories.pushReplacingSigned(archive, "oci://" + path, access);
        return repositories.resolve(
                ChartReference.of("oci://" + path + "/a:1.0.0").access(access));
    }

    /** The chart as cosign takes it: {@code host/path@digest}. */
    static String image(OciChart chart) {
        return chart.reference().replace(":1.0.0", "@" + chart.digest());
    }

    /** The tag under which a registry without the referrers API keeps what is attached to the chart. */
    static String tag(OciChart chart, String suffix) {
        return chart.digest().replace(':', '-') + suffix;
    }

    Signer signer(String owner) {
        return Signer.ofKey(work.path(owner + ".key"), Cosign.PASSWORD::toCharArray);
    }

    Trust trust(String owner) {
        return Trust.ofKey(work.path(owner + ".pub"));
    }

    static String refusal(Runnable action) {
        return Refusals.messageOf(PintleException.class, action);
    }
}
