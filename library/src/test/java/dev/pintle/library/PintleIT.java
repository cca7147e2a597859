package dev.pintle.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.Event;
import dev.pintle.chart.Values;
import dev.pintle.release.Fabric8Adapter;
import dev.pintle.release.Install;
import dev.pintle.release.ObjectId;
import dev.pintle.release.ObjectState;
import dev.pintle.release.Release;
import dev.pintle.release.ReleaseEvent;
import dev.pintle.release.ReleaseException;
import dev.pintle.release.Releases;
import dev.pintle.release.Rollback;
import dev.pintle.release.Upgrade;
import dev.pintle.repository.Access;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.IndexRequest;
import dev.pintle.repository.Repository;
import dev.pintle.repository.RepositoryEvent;
import dev.pintle.repository.Verifier;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.OciRegistry;
import dev.pintle.testbed.hosting.WebServer;
import dev.pintle.testbed.loopback.Background;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PintleIT {
    private static final Map<String, String> CHART = Map.of(
            "Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}",
            "values.yaml", "greeting: hello",
            ".helmignore", "ignored.yaml",
            "templates/ignored.yaml", "{{ fail `ignored` }}",
            "templates/settings.yaml", """
                    apiVersion: v1
                    kind: ConfigMap
                    metadata: {name: {{ .Release.Name }}}
                    data: {greeting: {{ .Values.greeting | quote }}, namespace: {{ .Release.Namespace }}}
                    """);

    @AutoClose
    private final Scratch folder = new Scratch();

    private final List<Event> events = new CopyOnWriteArrayList<>();

    @BeforeEach
    void writeChart() {
        CHART.forEach((name, text) -> folder.write("shop/" + name, text));
    }

    @Test
    void chartsComeFromFoldersArchivesStreamsJarsRepositoriesAndRegistries() throws IOException {
        try (Pintle pintle = builder().namespace("retail").build();
                WebServer server = new WebServer()) {
            Charts charts = pintle.charts();
            ChartArchive archive = ChartArchive.of(charts.load("shop"));
            Path file = archive.saveIn(server.folder().path());
            pintle.repositories().writeIndex(IndexRequest.of(server.folder().path()));
            pintle.repositories().add(Repository.of("team", server.url(), Access.standard()));
            Access plain = Access.standard().plainHttp(true);
            String pushed = pintle.repositories()
                    .push(file, "oci://" + OciRegistry.OPEN.host() + "/library", plain)
                    .reference();

            try (URLClassLoader jar = jarWith(archive);
                    URLClassLoader classes =
                            new URLClassLoader(new URL[] {folder.path().toUri().toURL()}, null)) {
                assertThat(List.of(
                                charts.load(file),
                                charts.load("a stream", new ByteArrayInputStream(archive.toBytes())),
                                Chart.loadResource("my charts/shop", jar),
                                Chart.loadResource("/shop.tgz", jar),
                                Chart.loadResource("shop/", classes),
                                charts.load("team/shop"),
                                charts.load(ChartReference.of("oci://" + pushed).access(plain))))
                        .allSatisfy(chart -> assertThat(charts.render(
                                                "a",
                                                chart,
                                                Values.builder()
                                                        .yaml("greeting: grüß")
                                                        .build())
                                        .find("ConfigMap", "a")
                                        .flatMap(manifest -> manifest.field("data")))
                                .contains(Map.of("greeting", "grüß", "namespace", "retail")));
            }
            assertThatThrownBy(() -> charts.loadResource("absent")).hasMessageContaining("absent/Chart.yaml");
            assertThat(events).hasAtLeastOneElementOfType(RepositoryEvent.Pulled.class);
        }
    }

    @Test
    void aReleaseIsInstalledWithKubeconfigTextAPostRendererAndEvents() throws IOException {
        String namespace = Cluster.shared().newNamespace();
        try (Pintle pintle = builder()
                .kubeconfigText(Files.readString(Cluster.shared().kubeconfig(namespace)))
                .build()) {
            Release release = pintle.releases()
                    .install(Install.of("shop", pintle.charts().load("shop"))
                            .values(Values.builder()
                                    .map(Map.of("greeting", "hi", "greting", ""))
                                    .build())
                            .rendering(render -> render.postRenderer(manifests -> manifests.replace("hi", "ho")))
                            .waitUpTo(Duration.ofMinutes(1)));

            assertThat(release.namespace()).isEqualTo(namespace);
            assertThat(release.manifest()).contains("\"ho\"");
            assertThat(events)
                    .contains(new ReleaseEvent.Progressed(
                            "shop",
                            namespace,
                            new ObjectId("v1", "ConfigMap", namespace, "shop"),
                            ObjectState.APPLIED,
                            ""))
                    .anyMatch(event -> event.toString().contains("greting is not used"));
        }
    }

    @Test
    void aCallersOwnFabric8ClientIsUsedAndLeftOpen() throws IOException {
        String namespace = Cluster.shared().newNamespace();
        Config config = Config.fromKubeconfig(Files.readString(Cluster.shared().kubeconfig(namespace)));
        try (KubernetesClient client =
                new KubernetesClientBuilder().withConfig(config).build()) {
            try (Pintle pintle =
                    builder().cluster(Fabric8Adapter.accessThrough(client)).build()) {
                Chart chart = pintle.charts().load("shop");
                pintle.releases().install(Install.of("shop", chart).waitUpTo(Duration.ofMinutes(1)));
                pintle.releases()
                        .upgrade(Upgrade.of("shop", chart)
                                .values(Values.builder().set("greeting=grüß").build()));
                assertThat(pintle.releases().find("absent")).isEmpty();
            }

            assertThat(client.configMaps().withName("shop").get().getData()).containsEntry("greeting", "grüß");
        }
    }

    @Test
    void aVerifierSeesEveryChartAndNoOtherSourceIsTaken() {
        Access plain = Access.standard().plainHttp(true);
        Verifier refusing = chart -> {
            throw new IllegalStateException("not " + chart.reference());
        };
        try (Pintle pintle = builder().verifier(refusing).build()) {
            Path file =
                    ChartArchive.of(Chart.load(folder.path().resolve("shop"))).saveIn(folder.path());
            String pushed = pintle.repositories()
                    .push(file, "oci://" + OciRegistry.OPEN.host() + "/verified", plain)
                    .reference();

            assertThatThrownBy(() -> pintle.charts()
                            .load(ChartReference.of("oci://" + pushed).access(plain)))
                    .hasMessage("not " + pushed);
            assertThatThrownBy(() -> pintle.charts().load(file)).hasMessageContaining("is refused");
        }
    }

    /** Threads join the group of the one that starts them, which sets this test's apart from those of other tests. */
    @Test
    void closingLeavesNoThreadsBehind() throws Exception {
        Path kubeconfig = Cluster.shared().kubeconfig(Cluster.shared().newNamespace());
        ThreadGroup group = new ThreadGroup("guest");
        try (WebServer server = new WebServer()) {
            server.folder().write("v.yaml", "a: 1");
            FutureTask<Pintle> use = new FutureTask<>(() -> {
                try (Pintle pintle = builder().kubeconfig(kubeconfig).build()) {
                    pintle.repositories().read(server.url() + "/v.yaml");
                    pintle.releases()
                            .install(Install.of("shop", pintle.charts().load("shop"))
                                    .waitUpTo(Duration.ofMinutes(1)));
                    return pintle;
                }
            });
            new Thread(group, use).start();
            Pintle closed = use.get();

            Background.await("the end of Pintle's threads", () -> group.activeCount() == 0);
            assertThatThrownBy(closed::releases).isInstanceOf(IllegalStateException.class);
        }
    }

    @Test
    void closingEndsAWaitThatIsUnderWay() {
        folder.write("shop/templates/pod.yaml", """
                apiVersion: v1
                kind: Pod
                metadata: {name: slow, annotations: {testbed/fate: pending}}
                spec: {containers: [{name: main, image: slow}]}
                """);
        Pintle pintle = builder()
                .kubeconfig(Cluster.shared().kubeconfig(Cluster.shared().newNamespace()))
                .build();
        FutureTask<Release> install = new FutureTask<>(() -> pintle.releases()
                .install(Install.of("shop", pintle.charts().load("shop")).waitUpTo(Duration.ofMinutes(1))));
        new Thread(install).start();
        Background.await(
                "the wait",
                () -> events.stream()
                        .anyMatch(event ->
                                event instanceof ReleaseEvent.Progressed step && step.state() != ObjectState.APPLIED));
        pintle.close();

        assertThatThrownBy(install::get)
                .hasCauseInstanceOf(ReleaseException.class)
                .hasMessageContaining("closed on this side")
                .hasMessageNotContaining("deadline exceeded");
    }

    @Test
    void helmMaxHistoryHoldsUnlessARequestHasItsOwn() {
        try (Pintle pintle = builder()
                .environment(Map.of("HOME", folder.path().toString(), "HELM_MAX_HISTORY", "2"))
                .kubeconfig(Cluster.shared().kubeconfig(Cluster.shared().newNamespace()))
                .build()) {
            Releases releases = pintle.releases();
            Upgrade upgrade = Upgrade.of("shop", pintle.charts().load("shop")).installIfAbsent(true);
            releases.upgrade(upgrade);
            releases.upgrade(upgrade);
            releases.upgrade(upgrade);
            assertThat(releases.history("shop", 9))
                    .extracting(Release::revision)
                    .containsExactly(2, 3);

            releases.rollback(Rollback.of("shop"));
            releases.upgrade(upgrade.maxHistory(0));
            assertThat(releases.history("shop", 9))
                    .extracting(Release::revision)
                    .containsExactly(3, 4, 5);
        }
    }

    private Pintle.Builder builder() {
        return Pintle.builder()
                .environment(Map.of("HOME", folder.path().toString()))
                .workingFolder(folder.path())
                .onEvent(events::add);
    }

    private URLClassLoader jarWith(ChartArchive archive) throws IOException {
        Path file = folder.path().resolve("my app.jar");
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> entry : CHART.entrySet()) {
                jar.putNextEntry(new ZipEntry("my charts/shop/" + entry.getKey()));
                jar.write(entry.getValue().getBytes(UTF_8));
            }
            jar.putNextEntry(new ZipEntry("shop.tgz"));
            jar.write(archive.toBytes());
        }
        return new URLClassLoader(new URL[] {file.toUri().toURL()}, null);
    }
}
