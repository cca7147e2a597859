package dev.pintle.maven;

import static dev.pintle.maven.InProcessProject.CHART;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.GnuPg;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.hosting.OciRegistry;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The goals that talk to a cluster, on the real API server. */
class RolloutIT {
    private static final String STUCK_POD = """
            apiVersion: v1
            kind: Pod
            metadata: {name: stuck, annotations: {testbed/fate: pending}}
            spec: {containers: [{name: main, image: stuck}]}
            """;

    @AutoClose
    private final InProcessProject project = new InProcessProject();

    private String namespace;

    @BeforeEach
    void useCluster() {
        namespace = Cluster.shared().newNamespace();
        project.set("KUBECONFIG", Cluster.shared().kubeconfig(namespace).toString());
    }

    private Optional<String> tagIn(String place) {
        return Cluster.shared()
                .api()
                .find("/api/v1/namespaces/" + place + "/configmaps/shop")
                .map(map -> map.at("/data/tag").asString());
    }

    private boolean hasRevision(int number) {
        return Cluster.shared()
                .api()
                .find("/api/v1/namespaces/" + namespace + "/secrets/sh.helm.release.v1.shop.v" + number)
                .isPresent();
    }

    @Test
    void plansAndChangesNothing() {
        assertThat(project.build("package plan"))
                .contains("new release -> revision 1 (shop 1.10.0)", "create ConfigMap/shop");
        assertThat(tagIn(namespace)).isEmpty();

        project.build("upgrade");

        assertThat(project.build("plan", "set=image.tag=next"))
                .contains("change ConfigMap/shop", "data.tag: latest -> next");
        assertThat(tagIn(namespace)).contains("latest");
    }

    @Test
    void anImmutableFieldIsRefusedEarlyOrLateOrRecreated() {
        project.write(CHART + "templates/map.yaml", project.read(CHART + "templates/map.yaml") + "immutable: true");
        project.build("package upgrade");
        String next = "set=image.tag=next";

        assertThat(project.fail("plan", next)).contains("the server would reject ConfigMap/shop");
        project.fail("upgrade", next);
        assertThat(hasRevision(2)).isFalse();

        assertThat(project.build("plan", next, "skipPreflight")).contains("are estimates");
        project.fail("upgrade", next, "skipPreflight");
        assertThat(hasRevision(2)).isTrue();

        assertThat(project.build("plan upgrade", next, "recreateImmutable")).contains("recreate ConfigMap/shop");
        assertThat(tagIn(namespace)).contains("next");
    }

    @Test
    void waitsUnlessToldNotToAndRollsBackIfTold() {
        project.build("package upgrade");
        project.write(CHART + "templates/pod.yaml", STUCK_POD);

        project.fail("package upgrade", "set=image.tag=next", "timeoutSeconds=2", "rollbackOnFailure");
        assertThat(tagIn(namespace)).contains("latest");

        project.build("upgrade", "set=image.tag=next", "wait=false");
        assertThat(tagIn(namespace)).contains("next");
    }

    @Test
    void uninstallWaitsUnlessToldNotTo() {
        project.write(
                CHART + "templates/held.yaml",
                "{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ .Release.Name }}-held, finalizers: [example.com/hold]}}");

        project.fail("package upgrade uninstall", "<releaseName>waited</releaseName>", "timeoutSeconds=2");

        assertThat(project.build("upgrade uninstall", "wait=false")).contains("Release shop is gone");
    }

    @Test
    void usesTheGivenContextAndNamespace() {
        String other = namespace + "-other";

        assertThat(project.fail("package upgrade", "kubeContext=absent")).contains("absent");
        project.fail("upgrade", "namespace=" + other);
        project.set("KUBECONFIG", project.path("none").toString());
        project.build(
                "upgrade", "kubeconfig=" + Cluster.shared().kubeconfig(), "namespace=" + other, "createNamespace");

        assertThat(tagIn(other)).contains("latest");
    }

    @Test
    void installsOnlyWhatVerifies() {
        String registry =
                "<registry>oci://" + OciRegistry.OPEN.host() + "/rollout</registry><plainHttp>true</plainHttp>";
        String trusted = "pgpKeyring=" + GnuPg.file("rsa.asc");
        project.build(
                "package push",
                registry,
                "chartValues=image.tag=signed",
                "pgpKey=rsa@",
                "pgpSecretKeyring=" + GnuPg.file("secret.gpg"));

        project.fail("package upgrade", registry, trusted);
        project.fail("upgrade", registry, "fromRegistry", "pgpKeyring=" + GnuPg.file("curve.asc"));
        assertThat(tagIn(namespace)).isEmpty();
        project.build("upgrade", registry, "fromRegistry", trusted);

        assertThat(tagIn(namespace)).contains("signed");
    }
}
