package dev.pintle.release;

import dev.pintle.chart.Chart;
import dev.pintle.testbed.cluster.Cluster;
import dev.pintle.testbed.cluster.Proxy;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The release {@code r} in a namespace of its own, reached through a proxy, with the events that it has caused. */
final class LiveRelease implements AutoCloseable {
    final Cluster cluster = Cluster.shared();
    final String namespace = cluster.newNamespace();
    final Proxy proxy = cluster.proxy();
    final List<ReleaseEvent> events = new CopyOnWriteArrayList<>();
    final Releases releases = Releases.builder(ClusterAccess.builder()
                    .kubeconfig(proxy.kubeconfig(namespace))
                    .build())
            .onEvent(events::add)
            .build();

    static Upgrade to(Chart chart, String values) {
        return Upgrade.of("r", chart).installIfAbsent(true).values(Fixture.values(values));
    }

    /** The path of an object such as {@code deployments/web}. */
    String path(String resource) {
        return (resource.matches("(deployments|statefulsets).*") ? "/apis/apps/v1" : "/api/v1") + "/namespaces/"
                + namespace + "/" + resource;
    }

    /** A field of a live object, by its JSON pointer. */
    String live(String resource, String pointer) {
        return cluster.api().get(path(resource)).at(pointer).asString("");
    }

    boolean exists(String resource) {
        return cluster.api().find(path(resource)).isPresent();
    }

    List<Status> statuses() {
        return releases.history("r", 99).stream().map(Release::status).toList();
    }

    /** The requests of the action that could have stored something, such as {@code PATCH configmaps/a}. Records are left out. */
    List<String> writesOf(Runnable action) {
        return requestsOf(action).stream()
                .filter(request -> !request.method().equals("GET")
                        && !isDryRun(request)
                        && !request.body().contains("sh.helm.release"))
                .filter(request -> !request.path().contains("sh.helm.release"))
                .map(request -> request.method() + " " + request.path().replaceFirst(".*/" + namespace + "/", ""))
                .toList();
    }

    List<Proxy.Request> requestsOf(Runnable action) {
        int earlier = proxy.exchanges().size();
        action.run();
        return proxy.exchanges().stream()
                .skip(earlier)
                .map(Proxy.Exchange::request)
                .toList();
    }

    static boolean isDryRun(Proxy.Request request) {
        return String.valueOf(request.uri().getQuery()).contains("dryRun=All");
    }

    /** Each step in a few words, such as {@code Change web spec.replicas}. */
    List<String> plan(Upgrade request) {
        return releases.plan(request).steps().stream().map(LiveRelease::words).toList();
    }

    private static String words(ReleasePlan.Step step) {
        Stream<String> details = step instanceof ReleasePlan.Change change
                ? change.fields().stream().map(ReleasePlan.FieldChange::path)
                : step instanceof ReleasePlan.Reject reject
                        ? reject.problems().stream().map(ReleasePlan.Problem::message)
                        : Stream.empty();
        return step.getClass().getSimpleName() + " " + step.object().name()
                + details.map(detail -> " " + detail).collect(Collectors.joining());
    }

    @Override
    public void close() {
        releases.close();
        proxy.close();
    }
}
