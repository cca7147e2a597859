package dev.pintle.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.ChartException;
import dev.pintle.chart.PintleException;
import dev.pintle.chart.Values;
import dev.pintle.gotemplate.Limits;
import dev.pintle.release.DiffOptions;
import dev.pintle.release.Install;
import dev.pintle.release.Releases;
import dev.pintle.release.Upgrade;
import dev.pintle.testbed.Sops;
import dev.pintle.testbed.Workspace;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.WebServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UntrustedChartsIT {
    /** It fails if it sees more or less than its values expect. */
    private static final String PROBE = """
            {{- $ns := .Release.Namespace }}
            {{- $seen := list }}
            {{- range $what, $found := dict
                  "other" (lookup "v1" "Service" "default" "kubernetes")
                  "all" (lookup "v1" "Service" "" "").items
                  "scoped" (lookup "v1" "Namespace" "" "default")
                  "scoped-via-own" (lookup "v1" "Namespace" $ns "default")
                  "scoped-list-via-own" (lookup "v1" "Namespace" $ns "").items
                  "own" (lookup "v1" "ConfigMap" $ns "first")
                  "own-list" (lookup "v1" "ConfigMap" $ns "").items }}
            {{- if $found }}{{ $seen = append $seen $what }}{{ end }}
            {{- end }}
            {{- if ne (join " " $seen) .Values.expected }}{{ fail (print "saw " $seen) }}{{ end }}
            {apiVersion: v1, kind: ConfigMap, metadata: {name: probe}, data: {revision: "{{ .Release.Revision }}"}}
            """;

    @AutoClose
    private final Workspace work = new Workspace();

    @BeforeEach
    void writeChart() {
        work.write("c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");
    }

    @Test
    void lookupSeesOnlyTheNamespaceOfTheReleaseThoughTheCredentialsSeeAll() {
        Path kubeconfig = Cluster.shared().kubeconfig(Cluster.shared().newNamespace());
        try (Pintle trusting = builder().kubeconfig(kubeconfig).build();
                Pintle wary = builder().kubeconfig(kubeconfig).untrustedCharts().build()) {
            work.write("c/templates/a.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: first}}");
            trusting.releases().install(Install.of("first", trusting.charts().load("c")));
            work.write("c/templates/a.yaml", PROBE);
            trusting.releases()
                    .render(
                            Install.of("probe", trusting.charts().load("c"))
                                    .values(expecting(
                                            "all other own own-list scoped scoped-list-via-own scoped-via-own")),
                            false);

            Chart chart = wary.charts().load("c");
            Releases releases = wary.releases();
            Upgrade upgrade = Upgrade.of("probe", chart).values(expecting("own own-list"));
            releases.install(Install.of("probe", chart).values(expecting("own own-list")));
            assertThat(releases.plan(upgrade)).isNotNull();
            assertThat(releases.diffs(DiffOptions.standard()).upgrade(upgrade)).hasSize(1);
            assertThat(releases.upgrade(upgrade).revision()).isEqualTo(2);
            Upgrade loadedElsewhere =
                    Upgrade.of("probe", Chart.load(work.path("c"))).values(expecting("own own-list"));
            assertThat(releases.upgrade(loadedElsewhere).revision()).isEqualTo(3);
        }
    }

    @Test
    void theTimeOfAPintleHoldsWhereverItsChartsAreRendered() {
        work.write("c/templates/a.yaml", "{{ range 9000000000000000000 }}{{ end }}");
        // Only the load has to end in time, so it is done once before.
        Chart.load(work.path("c"));
        try (Pintle pintle = builder()
                .kubeconfig(Cluster.shared().kubeconfig(Cluster.shared().newNamespace()))
                .limits(Limits.standard().time(Duration.ofSeconds(1)))
                .build()) {
            Chart chart = pintle.charts().load("c");
            Limits longer = Limits.standard().time(Duration.ofDays(1));
            List<ThrowingCallable> calls = List.of(
                    () -> pintle.releases()
                            .install(Install.of("a", chart).rendering(request -> request.limits(longer))),
                    () -> pintle.charts().linter().build().lint(List.of(Path.of("c"))));

            assertThat(calls)
                    .allSatisfy(call -> assertThatThrownBy(call)
                            .isInstanceOfSatisfying(
                                    ChartException.class,
                                    failure -> assertThat(failure.kind()).isEqualTo(PintleException.Kind.TIMEOUT)));
            assertThat(pintle.releases().find("a")).isEmpty();
        }
    }

    @Test
    void aSchemaReadsNoFileOfTheMachineAndAnUntrustedOneNoServer() {
        try (WebServer server = new WebServer();
                Pintle trusting = builder().namespace("a").build();
                Pintle wary = builder().namespace("a").untrustedCharts().build()) {
            Path secret = server.folder().write("types.json", "{\"required\": [\"reached\"]}");
            work.write("c/values.schema.json", "{\"$ref\": \"" + secret.toUri() + "\"}");
            assertThatThrownBy(() -> render(trusting)).hasMessageContaining("no such file in the chart");

            work.write("c/values.schema.json", "{\"$ref\": \"" + server.url() + "/types.json\"}");
            assertThatThrownBy(() -> render(wary)).hasMessageContaining("only to the chart's own files");
            assertThat(server.visits()).isEmpty();
            assertThatThrownBy(() -> render(trusting)).hasMessageContaining("missing property 'reached'");
        }
    }

    @Test
    void aDownloadedChartHasThePolicyToo() {
        work.write("c/large.txt", "x".repeat(2 << 20));
        try (WebServer server = new WebServer();
                Pintle wary = builder().untrustedCharts().build();
                Pintle tight = builder().limits(Limits.standard().chart(1)).build()) {
            ChartArchive.of(Chart.load(work.path("c"))).saveIn(server.folder().path());
            String url = server.url() + "/c-1.0.0.tgz";

            assertThat(wary.charts().load(url).policy().isUntrusted()).isTrue();
            assertThatThrownBy(() -> tight.charts().load(url)).hasMessageContaining("limit of 1 MiB");
        }
    }

    @Test
    void aTenantCannotHaveAFileDecryptedWithTheKeysOfTheService() {
        String encrypted = new Sops(work.path("home")).encrypt("yaml", "password: hunter2", "");
        Pintle.Builder builder =
                Pintle.builder().environment(Map.of("HOME", work.path("home").toString()));
        try (Pintle trusting = builder.build();
                Pintle wary = builder.untrustedCharts().build()) {
            assertThat(trusting.charts().values().yaml(encrypted).build().toMap())
                    .containsEntry("password", "hunter2");
            assertThatThrownBy(
                            () -> wary.charts().values().yaml(encrypted).build().toMap())
                    .hasMessageContaining("failed to decrypt");
        }
    }

    private Pintle.Builder builder() {
        return Pintle.builder().environment(work.environment()).workingFolder(work.path(""));
    }

    private static void render(Pintle pintle) {
        pintle.charts().render("a", pintle.charts().load("c"), Values.empty());
    }

    private static Values expecting(String seen) {
        return Values.builder().setString("expected=" + seen).build();
    }
}
