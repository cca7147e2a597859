package dev.pintle.testbed.twins;

import dev.pintle.testbed.cluster.Api;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.cluster.Fault;
import dev.pintle.testbed.cluster.Proxy;
import dev.pintle.testbed.loopback.Background;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the administrator does in one seat. An OBJECT is a short name of the {@link Territory}, or a path.
 *
 * <pre>
 * apply OBJECT YAML     what is applied by its path is deleted when the scenario ends
 * patch OBJECT JSON
 * delete OBJECT         and waits until it has gone
 * await OBJECT [TEXT]   until it exists and its JSON holds the text
 * proxy                 later commands go through a proxy, and the snapshot gains their "changes" in order
 * next-second           waits for it, since Helm puts the releases of one second in any order
 * refuse OBJECT TEXT    the proxy answers each write to it with 403 and this message
 * forbid OBJECT         the proxy answers each request for it with 403
 * expire RESOURCE       the proxy answers the next watch with "too old resource version"
 * end-watch RESOURCE    the proxy waits for a watch, and ends all that are open
 * </pre>
 */
final class Actions implements AutoCloseable {
    private final Cluster cluster;
    private final Territory territory;
    private final Api api;
    private final List<String> leftovers = new ArrayList<>();
    private volatile @Nullable Proxy proxy;

    Actions(Cluster cluster, Territory territory) {
        this.cluster = cluster;
        this.territory = territory;
        this.api = cluster.api();
    }

    Optional<Proxy> proxy() {
        return Optional.ofNullable(proxy);
    }

    void perform(String action) {
        if (action.equals("proxy")) {
            proxy().ifPresent(Proxy::close);
            proxy = cluster.proxy();
            return;
        }
        if (action.equals("next-second")) {
            long second = Clock.systemUTC().instant().getEpochSecond();
            Background.await(action, () -> Clock.systemUTC().instant().getEpochSecond() > second);
            return;
        }
        String[] words = action.split(" ", 3);
        String path = territory.path(words[1]);
        String text = words.length > 2 ? words[2] : "";
        switch (words[0]) {
            case "apply" -> apply(path, text, words[1].startsWith("/"));
            case "patch" -> api.patch(path, text);
            case "delete" -> delete(path);
            case "await" ->
                Background.await(
                        action,
                        () -> api.find(path)
                                .filter(object -> object.toString().contains(text))
                                .isPresent());
            case "refuse" -> refuseWrites(path, text);
            case "forbid" ->
                proxy().orElseThrow()
                        .inject(
                                request -> request.path().equals(path),
                                Integer.MAX_VALUE,
                                Fault.refusal(403, "Forbidden", "forbidden"));
            case "expire" -> proxy().orElseThrow().inject(request -> watches(request, path), 1, Fault.EXPIRED_WATCH);
            case "end-watch" -> endWatch(proxy().orElseThrow(), path);
            default -> throw new IllegalArgumentException("no such action: " + action);
        }
    }

    private void apply(String path, String object, boolean outsideTerritory) {
        api.apply(path, object);
        if (outsideTerritory) {
            leftovers.add(path);
        }
    }

    private void delete(String path) {
        api.delete(path);
        Background.await(path + " to go", () -> api.find(path).isEmpty());
    }

    private void refuseWrites(String path, String message) {
        proxy().orElseThrow()
                .inject(
                        request -> !request.method().equals("GET")
                                && request.path().equals(path),
                        Integer.MAX_VALUE,
                        Fault.refusal(403, "Forbidden", message));
    }

    private static void endWatch(Proxy proxy, String collection) {
        Background.await(
                "a watch of " + collection,
                () -> proxy.exchanges().stream()
                        .anyMatch(exchange -> exchange.status() == 200 && watches(exchange.request(), collection)));
        proxy.endWatches();
    }

    private static boolean watches(Proxy.Request request, String collection) {
        return request.isWatch() && request.path().startsWith(collection);
    }

    @Override
    public void close() {
        proxy().ifPresent(Proxy::close);
        leftovers.forEach(this::delete);
    }
}
