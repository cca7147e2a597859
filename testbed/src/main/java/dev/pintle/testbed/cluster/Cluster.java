package dev.pintle.testbed.cluster;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.KeyType;
import java.net.URI;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A real control plane with one node, on which no container ever runs: see {@link Fate} for what becomes of pods. Safe
 * for tests that run at once, as long as each keeps to its own namespaces and names.
 */
public final class Cluster implements AutoCloseable {

    private static final int FIRST_NAMESPACE = 10_000;

    private static @Nullable Cluster shared;

    private final Scratch folder = Scratch.onDisk();
    private final Authority authority = new Authority();
    private final String token = "admin" + UUID.randomUUID().toString().replace("-", "");
    private final ControlPlane controlPlane;
    private final Kubeconfigs kubeconfigs = new Kubeconfigs(folder, authority);
    private final Path kubeconfig;
    private final Api api;
    private final Kubelet kubelet;
    private final AtomicInteger namespaces = new AtomicInteger(FIRST_NAMESPACE);
    private final AtomicBoolean closed = new AtomicBoolean();

    private Cluster(boolean servesAllApis) {
        this.controlPlane = new ControlPlane(folder, servesAllApis);
        this.kubeconfig = kubeconfigs.withToken(controlPlane.server(), "default", token);
        this.api = new Api(controlPlane.server(), authority.clientTls(), token);
        this.kubelet = new Kubelet(api, authority.serverTls());
    }

    /** The one cluster of this JVM, started on first use. Without its programs the test is skipped, or in CI it fails. */
    public static synchronized Cluster shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    /** A cluster of the caller's own. It stops when it is closed, or else when the JVM ends. */
    public static Cluster start() {
        return start(false);
    }

    /** The same, with the alpha and beta APIs and features on. */
    public static Cluster startWithAllApis() {
        return start(true);
    }

    private static Cluster start(boolean servesAllApis) {
        ControlPlane.PROGRAMS.forEach(Programs::locate);
        Cluster cluster = new Cluster(servesAllApis);
        Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
        try {
            cluster.controlPlane.start(cluster.authority, cluster.token, cluster.kubeconfig, cluster.api);
            cluster.kubelet.start();
            return cluster;
        } catch (RuntimeException | AssertionError e) {
            cluster.close();
            throw e;
        }
    }

    public Api api() {
        return api;
    }

    public URI server() {
        return controlPlane.server();
    }

    public String adminToken() {
        return token;
    }

    public Path authorityFile() {
        return folder.path().resolve("authority.crt");
    }

    /** The administrator, in the namespace {@code default}. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    /** The administrator, with the given namespace in the context. */
    public Path kubeconfig(String namespace) {
        return kubeconfigs.withToken(server(), namespace, token);
    }

    /** An administrator who is known by a client certificate. */
    public Path certificateKubeconfig(KeyType type, String namespace) {
        return kubeconfigs.withCertificate(server(), namespace, authority.issue("O=system:masters,CN=holder", type));
    }

    /** The service account {@code tenant}, which may do anything in the given namespace and nothing outside it. */
    public Path tenantKubeconfig(String namespace) {
        return kubeconfigs.withToken(server(), namespace, Tenant.admit(api, namespace));
    }

    /** A new proxy in front of the API server, for the caller to close. */
    public Proxy proxy() {
        return new Proxy(
                api, authority.serverTls(), (address, namespace) -> kubeconfigs.withToken(address, namespace, token));
    }

    /** An empty namespace that is ready for pods. All such names have one length, so tables line up alike. */
    public String newNamespace() {
        String name = "ns" + namespaces.incrementAndGet() + "x";
        api.create("/api/v1/namespaces", "{\"metadata\": {\"name\": \"" + name + "\"}}");
        String account = "/api/v1/namespaces/" + name + "/serviceaccounts/default";
        Background.await(account, () -> api.find(account).isPresent());
        return name;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            kubelet.close();
            controlPlane.close();
            folder.close();
        }
    }
}
