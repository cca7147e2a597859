package dev.pintle.testbed.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsServer;
import dev.pintle.testbed.loopback.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;

/** Stands in front of the API server, records what passes, and lets chosen requests go wrong. */
public final class Proxy implements AutoCloseable {
    /** Each hop sets these for itself. */
    private static final Pattern HOP_HEADER =
            Pattern.compile("(?i)connection|content-length|expect|host|transfer-encoding|upgrade");

    private final Api api;
    private final BiFunction<URI, String, Path> kubeconfigs;
    private final List<Exchange> exchanges = new CopyOnWriteArrayList<>();
    private final List<Rule> rules = new CopyOnWriteArrayList<>();
    private final Set<InputStream> watches = ConcurrentHashMap.newKeySet();
    private final HttpsServer server;

    /** A request holds one permit from the rules to the start of its answer. */
    private final Semaphore passing = new Semaphore(Integer.MAX_VALUE, true);

    /** The body has one char for each byte. */
    public record Request(String method, URI uri, String accept, String body) {
        public String path() {
            return uri.getPath();
        }

        public boolean isWatch() {
            return uri.toString().matches(".*[?&]watch=(true|1)(&.*)?");
        }
    }

    /** A request, and the status of its answer, which is zero if it was dropped. */
    public record Exchange(Request request, int status) {}

    private record Rule(Predicate<Request> chosen, AtomicInteger remaining, Fault fault) {
        boolean takes(Request request) {
            return chosen.test(request) && remaining.getAndUpdate(count -> Math.max(0, count - 1)) > 0;
        }
    }

    Proxy(Api api, SSLContext tls, BiFunction<URI, String, Path> kubeconfigs) {
        this.api = api;
        this.kubeconfigs = kubeconfigs;
        this.server = Loopback.serve(tls, this::handle);
    }

    public URI server() {
        return URI.create("https://" + Loopback.HOST + ":" + server.getAddress().getPort());
    }

    /** The administrator, by way of this proxy. */
    public Path kubeconfig(String namespace) {
        return kubeconfigs.apply(server(), namespace);
    }

    /** In the order in which their answers began. */
    public List<Exchange> exchanges() {
        return List.copyOf(exchanges);
    }

    /** Meets the next chosen requests with the fault. Of several rules, the oldest that has any times left applies. */
    public void inject(Predicate<Request> chosen, int times, Fault fault) {
        rules.add(new Rule(chosen, new AtomicInteger(times), fault));
    }

    /** Holds each chosen request back while the action runs. */
    public void before(Predicate<Request> chosen, Runnable action) {
        inject(
                request -> {
                    if (chosen.test(request)) {
                        action.run();
                    }
                    return false;
                },
                0,
                Fault.DROPPED);
    }

    /** Returns once the API server has answered all that the rules have let through so far, so that none of it lands later. */
    public void drain() {
        passing.acquireUninterruptibly(Integer.MAX_VALUE);
        passing.release(Integer.MAX_VALUE);
    }

    /** Ends the watches that are open now, as the server does when their time is up. */
    public void endWatches() {
        for (InputStream watch : watches) {
            try {
                watch.close();
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1);
            Request request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    String.join(",", exchange.getRequestHeaders().getOrDefault("Accept", List.of())),
                    body);
            Optional<Fault> fault;
            HttpResponse<InputStream> response = null;
            passing.acquireUninterruptibly();
            try {
                fault = rules.stream()
                        .filter(rule -> rule.takes(request))
                        .findFirst()
                        .map(Rule::fault);
                if (fault.isEmpty() || fault.get().equals(Fault.LOST_REPLY)) {
                    response = api.stream(upstream(exchange, request));
                }
            } finally {
                passing.release();
            }
            if (response == null) {
                answer(exchange, request, fault.orElseThrow());
            } else if (fault.isPresent()) {
                response.body().close();
                exchanges.add(new Exchange(request, response.statusCode()));
            } else {
                forward(exchange, request, response);
            }
        }
    }

    private void answer(HttpExchange exchange, Request request, Fault fault) throws IOException {
        exchanges.add(new Exchange(request, fault.status()));
        if (fault.equals(Fault.DROPPED)) {
            return;
        }
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(fault.status(), 0);
        exchange.getResponseBody().write(fault.body().getBytes(UTF_8));
    }

    private void forward(HttpExchange exchange, Request request, HttpResponse<InputStream> response)
            throws IOException {
        InputStream body = response.body();
        try (body) {
            if (request.isWatch()) {
                watches.add(body);
            }
            exchanges.add(new Exchange(request, response.statusCode()));
            exchange.getResponseHeaders().putAll(response.headers().map());
            exchange.getResponseHeaders().keySet().removeIf(HOP_HEADER.asMatchPredicate());
            boolean bodiless = response.statusCode() == 204 || response.statusCode() == 304;
            exchange.sendResponseHeaders(response.statusCode(), bodiless ? -1 : 0);
            relay(body, exchange.getResponseBody());
        } finally {
            watches.remove(body);
        }
    }

    private HttpRequest upstream(HttpExchange exchange, Request request) {
        HttpRequest.Builder builder = api.request(request.uri().toString())
                .method(request.method(), HttpRequest.BodyPublishers.ofString(request.body(), ISO_8859_1));
        exchange.getRequestHeaders().forEach((name, values) -> {
            if (!HOP_HEADER.matcher(name).matches()) {
                values.forEach(value -> builder.header(name, value));
            }
        });
        return builder.build();
    }

    /** Passes on each piece as it comes, since a watch may never fill a buffer. */
    private static void relay(InputStream from, OutputStream to) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
            to.write(buffer, 0, count);
            to.flush();
        }
    }

    @Override
    public void close() {
        endWatches();
        server.stop(0);
    }
}
