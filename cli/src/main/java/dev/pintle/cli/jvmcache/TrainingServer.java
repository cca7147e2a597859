package dev.pintle.cli.jvmcache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLParameters;

/**
 * Just enough of a chart repository and of Kubernetes for the {@link Training}. It serves the files under {@code served},
 * and remembers the objects that it is sent. It runs in another JVM than the training, to stay out of the cache.
 */
final class TrainingServer implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("\"name\":\"(sh\\.helm[^\"]*)\"");
    private static final String METADATA = "\"metadata\":{";
    private static final String NOT_FOUND = "{\"kind\":\"Status\",\"code\":404,\"reason\":\"NotFound\"}";

    private final HttpsServer server;
    private final Path served;
    private final Map<String, String> objects = new TreeMap<>();

    private TrainingServer(HttpsServer server, Path served) {
        this.server = server;
        this.served = served;
    }

    /** Listens on loopback, for a client that has the key which it writes into the folder. */
    static TrainingServer start(Path folder) throws IOException {
        HttpsConfigurator tls = new HttpsConfigurator(TrainingKey.create(folder)) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = getSSLContext().getDefaultSSLParameters();
                parameters.setNeedClientAuth(true);
                // As an API server does, it follows a client that prefers ChaCha20.
                parameters.setUseCipherSuitesOrder(false);
                connection.setSSLParameters(parameters);
            }
        };
        HttpsServer server =
                HttpsServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        TrainingServer started = new TrainingServer(server, folder.resolve("served"));
        server.setHttpsConfigurator(tls);
        server.createContext("/", started::answer);
        server.start();
        return started;
    }

    String address() {
        return "https://127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        Path file = served.resolve(path.substring(1)).normalize();
        if (file.startsWith(served) && Files.isRegularFile(file)) {
            send(exchange, 200, Files.readAllBytes(file));
            return;
        }
        if (String.valueOf(exchange.getRequestURI().getQuery()).contains("dryRun")) {
            send(exchange, 200, body.getBytes(UTF_8));
            return;
        }
        String object =
                switch (exchange.getRequestMethod()) {
                    case "POST" -> store(path + "/" + nameIn(body), body);
                    case "PUT", "PATCH" -> store(path, body);
                    case "DELETE" -> objects.remove(path);
                    default -> path.endsWith("/secrets") ? list(path) : objects.get(path);
                };
        send(exchange, object == null ? 404 : 200, (object == null ? NOT_FOUND : object).getBytes(UTF_8));
    }

    private static String nameIn(String object) {
        Matcher name = NAME.matcher(object);
        return name.find() ? name.group(1) : "";
    }

    /** As a real server does, it gives a record the namespace of its path. */
    private String store(String path, String sent) {
        String object =
                path.contains("/secrets/") ? sent.replace(METADATA, METADATA + "\"namespace\":\"default\",") : sent;
        objects.put(path, object);
        return object;
    }

    private String list(String path) {
        return objects.entrySet().stream()
                .filter(object -> object.getKey().startsWith(path))
                .map(Map.Entry::getValue)
                .collect(Collectors.joining(",", "{\"metadata\":{},\"items\":[", "]}"));
    }

    /** In chunks, as an API server does. */
    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, status == 200 ? 0 : body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
