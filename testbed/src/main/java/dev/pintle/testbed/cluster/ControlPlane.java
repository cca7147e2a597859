package dev.pintle.testbed.cluster;

import dev.pintle.testbed.Programs;
import dev.pintle.testbed.Scratch;
import dev.pintle.testbed.loopback.Authority;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The processes of a cluster: etcd, kube-apiserver and kube-controller-manager. */
final class ControlPlane implements AutoCloseable {
    static final List<String> PROGRAMS = List.of("etcd", "kube-apiserver", "kube-controller-manager");

    /** Those that waits and deletions depend on. The rest cost time, or change objects at moments of their own. */
    private static final String CONTROLLERS = "deployment,replicaset,replicationcontroller,statefulset,daemonset,job,"
            + "disruption,garbagecollector,namespace,serviceaccount,clusterrole-aggregation,pvc-protection,pv-protection";

    private static final int LOG_LINES_SHOWN = 20;

    private final Scratch folder;
    private final boolean servesAllApis;
    private final List<Integer> ports = Loopback.freePorts(3);
    private final Map<String, Process> processes = new ConcurrentHashMap<>();

    ControlPlane(Scratch folder, boolean servesAllApis) {
        this.servesAllApis = servesAllApis;
        this.folder = folder;
    }

    URI server() {
        return URI.create("https://" + Loopback.HOST + ":" + ports.get(0));
    }

    /** Returns when the controllers are at work. */
    void start(Authority authority, String adminToken, Path adminKubeconfig, Api api) {
        folder.write("authority.crt", authority.certificatePem());
        folder.write("server.crt", authority.server().certificatePem());
        folder.write("server.key", authority.server().keyPem());
        folder.write("tokens.csv", adminToken + ",admin,admin,system:masters\n");
        startEtcd();
        startApiServer();
        awaitAnswer(api, "/readyz");
        startControllers(adminKubeconfig);
        awaitAnswer(api, "/api/v1/namespaces/default/serviceaccounts/default");
    }

    private String etcd() {
        return "http://" + Loopback.HOST + ":" + ports.get(1);
    }

    private void startEtcd() {
        String peer = "http://" + Loopback.HOST + ":" + ports.get(2);
        launch(
                "etcd",
                "--data-dir=etcd",
                "--unsafe-no-fsync",
                "--heartbeat-interval=20",
                "--election-timeout=200",
                "--listen-client-urls=" + etcd(),
                "--advertise-client-urls=" + etcd(),
                "--listen-peer-urls=" + peer,
                "--initial-advertise-peer-urls=" + peer,
                "--initial-cluster=default=" + peer);
    }

    /** Webhooks are off, and aggregated APIs are routed to pods, which have no address. So it dials only loopback. */
    private void startApiServer() {
        launch(
                "kube-apiserver",
                "--etcd-servers=" + etcd(),
                "--bind-address=" + Loopback.HOST,
                "--advertise-address=" + Loopback.HOST,
                "--secure-port=" + ports.get(0),
                "--endpoint-reconciler-type=none",
                "--cert-dir=.",
                "--tls-cert-file=server.crt",
                "--tls-private-key-file=server.key",
                "--client-ca-file=authority.crt",
                "--token-auth-file=tokens.csv",
                "--authorization-mode=RBAC",
                "--allow-privileged",
                "--runtime-config=" + (servesAllApis ? "api/all=true" : ""),
                "--feature-gates=" + (servesAllApis ? "AllAlpha=true,AllBeta=true" : ""),
                "--service-account-issuer=testbed",
                "--service-account-key-file=server.key",
                "--service-account-signing-key-file=server.key",
                "--service-cluster-ip-range=10.96.0.0/16",
                "--kubelet-preferred-address-types=InternalIP",
                "--enable-aggregator-routing",
                "--enable-priority-and-fairness=false",
                "--disable-admission-plugins=MutatingAdmissionWebhook,ValidatingAdmissionWebhook,TaintNodesByCondition");
    }

    private void startControllers(Path kubeconfig) {
        launch(
                "kube-controller-manager",
                "--kubeconfig=" + kubeconfig,
                "--secure-port=0",
                "--leader-elect=false",
                "--controllers=" + CONTROLLERS,
                "--kube-api-qps=500",
                "--kube-api-burst=1000");
    }

    private void launch(String program, String... flags) {
        List<String> command = new ArrayList<>(List.of(Programs.locate(program).toString()));
        command.addAll(List.of(flags));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.path().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log(program).toFile());
        builder.environment().clear();
        // Trades memory for processor time, which is what the tests run short of.
        builder.environment().put("GOGC", "300");
        try {
            processes.put(program, builder.start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void awaitAnswer(Api api, String path) {
        Background.await(path, () -> {
            processes.forEach(this::requireAlive);
            try {
                return !api.text(path).isEmpty();
            } catch (Api.Refusal | UncheckedIOException stillStarting) {
                return false;
            }
        });
    }

    private void requireAlive(String program, Process process) {
        if (process.isAlive()) {
            return;
        }
        try {
            List<String> lines = Files.readAllLines(log(program));
            List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
            throw new AssertionError(program + " ended:\n" + String.join("\n", last));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path log(String program) {
        return folder.path().resolve(program + ".log");
    }

    /** Nothing of the cluster is kept, so nothing needs a graceful end. */
    @Override
    public void close() {
        processes.values().forEach(process -> process.destroyForcibly().onExit().join());
    }
}
