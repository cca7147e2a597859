package dev.pintle.testbed.twins;

import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.cluster.Proxy;
import dev.pintle.testbed.loopback.KeyType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A namespace of the shared cluster, $NS, in which commands run as the administrator. Its actions are {@link Actions}.
 *
 * <p>A scenario can also use the kubeconfig files $ADMIN, $TENANT, $RSA and $EC, and the parts $SERVER, $CA and $TOKEN.
 */
public final class ClusterWorld implements World {
    private final Cluster cluster = Cluster.shared();
    private final Territory territory = new Territory(cluster.api(), cluster.newNamespace());
    private final Actions actions = new Actions(cluster, territory);
    private int exchangesSeen;

    private ClusterWorld() {}

    public static List<World> pair() {
        return List.of(new ClusterWorld(), new ClusterWorld());
    }

    @Override
    public Object valueOf(String variable) {
        return switch (variable) {
            case "NS" -> territory.namespace();
            case "ADMIN" -> kubeconfig();
            case "TENANT" -> cluster.tenantKubeconfig(territory.namespace());
            case "RSA", "EC" -> cluster.certificateKubeconfig(KeyType.valueOf(variable), territory.namespace());
            case "SERVER" -> cluster.server();
            case "CA" -> cluster.authorityFile();
            case "TOKEN" -> cluster.adminToken();
            default -> throw new IllegalArgumentException("no such variable: $" + variable);
        };
    }

    @Override
    public Map<String, String> environment() {
        return Map.of("KUBECONFIG", kubeconfig().toString());
    }

    @Override
    public void perform(String action, Path folder) {
        Optional<Proxy> before = actions.proxy();
        actions.perform(action);
        if (!actions.proxy().equals(before)) {
            exchangesSeen = 0;
        }
    }

    @Override
    public List<String> snapshot(Path folder, List<String> errorPhrases) {
        List<Proxy.Exchange> exchanges = actions.proxy().map(Proxy::exchanges).orElse(List.of());
        List<String> snapshot = new ArrayList<>(Snapshot.of(territory.objects(), errorPhrases));
        snapshot.add(
                "changes " + String.join(" ", Territory.changes(exchanges.subList(exchangesSeen, exchanges.size()))));
        exchangesSeen = exchanges.size();
        return snapshot;
    }

    private Path kubeconfig() {
        String namespace = territory.namespace();
        return actions.proxy().map(proxy -> proxy.kubeconfig(namespace)).orElseGet(() -> cluster.kubeconfig(namespace));
    }

    @Override
    public void close() {
        actions.close();
    }
}
