package dev.pintle.testbed.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsServer;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.JsonNode;

/**
 * Stands in for the scheduler, the kubelet, the volume provisioner and the load balancer. It only binds pods and writes
 * status, so the real controllers drive Deployments, StatefulSets, DaemonSets and Jobs.
 */
final class Kubelet implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Kubelet.class.getName());

    private final Api api;
    private final HttpsServer logServer;
    private volatile boolean closed;

    Kubelet(Api api, SSLContext tls) {
        this.api = api.as("kubelet");
        this.logServer = Loopback.serve(tls, this::serveLog);
    }

    void start() {
        api.create("/api/v1/nodes", """
                {"metadata": {"name": "node", "labels": {
                   "kubernetes.io/hostname": "node", "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}},
                 "status": {"addresses": [{"type": "InternalIP", "address": "HOST"}],
                            "daemonEndpoints": {"kubeletEndpoint": {"Port": PORT}},
                            "conditions": [{"type": "Ready", "status": "True"}]}}
                """.replace("HOST", Loopback.HOST)
                .replace("PORT", Integer.toString(logServer.getAddress().getPort())));
        follow("pods", this::tendPod);
        follow("persistentvolumeclaims", this::tendClaim);
        follow("services", this::tendService);
    }

    private void follow(String resource, Consumer<JsonNode> tend) {
        Background.THREADS.execute(() -> {
            while (!closed) {
                try {
                    api.watch("/api/v1/" + resource, object -> tendUnlessStale(object, tend));
                } catch (IOException | UncheckedIOException | Api.Refusal e) {
                    // The next watch starts with every object, so whatever was missed is tried again.
                    LOG.log(closed ? System.Logger.Level.DEBUG : System.Logger.Level.WARNING, resource, e);
                    Background.pause();
                }
            }
        });
    }

    /** An object that has changed or gone since has another event on its way. */
    private static void tendUnlessStale(JsonNode object, Consumer<JsonNode> tend) {
        try {
            tend.accept(object);
        } catch (Api.Refusal e) {
            if (e.status() != 404 && e.status() != 409) {
                throw e;
            }
        }
    }

    private void tendPod(JsonNode pod) {
        String uid = "{\"uid\": " + pod.at("/metadata/uid") + "}";
        Fate fate = Fate.of(pod);
        if (pod.path("metadata").has("deletionTimestamp")) {
            if (pod.at("/metadata/deletionGracePeriodSeconds").asInt(0) > 0) {
                api.delete(path("pods", pod), "{\"gracePeriodSeconds\": 0, \"preconditions\": " + uid + "}");
            }
        } else if (!pod.path("spec").has("nodeName")) {
            api.create(
                    path("pods", pod) + "/binding",
                    "{\"metadata\": {\"name\": " + pod.at("/metadata/name") + "}, \"target\": {\"name\": \"node\"}}");
        } else if (isPending(pod) && fate != Fate.PENDING) {
            setStatus("pods", pod, fate.status(pod).toString());
        }
    }

    private void tendClaim(JsonNode claim) {
        if (isPending(claim) && Fate.of(claim) != Fate.PENDING) {
            setStatus("persistentvolumeclaims", claim, "{\"phase\": \"Bound\"}");
        }
    }

    private void tendService(JsonNode service) {
        if (service.at("/spec/type").asString("").equals("LoadBalancer")
                && service.at("/status/loadBalancer").isEmpty()
                && Fate.of(service) != Fate.PENDING) {
            setStatus("services", service, "{\"loadBalancer\": {\"ingress\": [{\"hostname\": \"balancer.invalid\"}]}}");
        }
    }

    private void setStatus(String resource, JsonNode object, String status) {
        api.patch(
                path(resource, object) + "/status",
                "{\"metadata\": {\"resourceVersion\": " + object.at("/metadata/resourceVersion") + "}, \"status\": "
                        + status + "}");
    }

    /** Answers {@code /containerLogs/NAMESPACE/POD/CONTAINER} with the pod's annotation {@code testbed/log}. */
    private void serveLog(HttpExchange exchange) throws IOException {
        try (exchange) {
            String[] parts = exchange.getRequestURI().getPath().split("/", -1);
            byte[] log = api.get("/api/v1/namespaces/" + parts[2] + "/pods/" + parts[3])
                    .at("/metadata/annotations")
                    .path("testbed/log")
                    .asString("log of " + parts[3] + "/" + parts[4] + "\n")
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(200, log.length);
            exchange.getResponseBody().write(log);
        }
    }

    private static boolean isPending(JsonNode object) {
        return object.at("/status/phase").asString("").equals("Pending");
    }

    private static String path(String resource, JsonNode object) {
        return "/api/v1/namespaces/" + object.at("/metadata/namespace").asString() + "/" + resource + "/"
                + object.at("/metadata/name").asString();
    }

    @Override
    public void close() {
        closed = true;
        logServer.stop(0);
    }
}
