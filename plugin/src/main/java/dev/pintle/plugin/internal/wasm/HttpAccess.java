package dev.pintle.plugin.internal.wasm;

import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.http.HttpClient;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ServerTrust;
import dev.pintle.support.internal.tls.Tls;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A plugin's HTTP requests. Each one, and each redirect, must lead to a host that the manifest allows. */
final class HttpAccess {
    private static final int MOST_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final List<String> allowedHosts;
    private final Environment environment;
    private final WasmLimits limits;
    private int lastStatus;
    private String lastHeaders = "";

    HttpAccess(List<String> allowedHosts, Environment environment, WasmLimits limits) {
        this.allowedHosts = allowedHosts;
        this.environment = environment;
        this.limits = limits;
    }

    /** The description is JSON with {@code url}, {@code method} and {@code headers}. Returns the body, whatever the status. */
    byte[] send(byte[] description, byte[] body) {
        JsonValue asked = Json.read(description);
        String method = asked.text("method").toUpperCase(Locale.ROOT);
        PluginHttpRequest outgoing = new PluginHttpRequest(
                method.isEmpty() ? "GET" : method, Urls.parse(asked.text("url")), asked.texts("headers"), body);
        Tls tls = new Tls(ServerTrust.of(null, environment), "", null);
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            requireAllowed(outgoing.url());
            try (HttpClient http = new HttpClient();
                    HttpResponse response = outgoing.send(http, tls, environment)) {
                List<String> location = response.header("Location");
                if (!REDIRECTS.contains(response.status()) || location.isEmpty()) {
                    remember(response);
                    return bodyOf(response);
                }
                outgoing = outgoing.redirected(response.status(), location.get(0));
            } catch (IOException e) {
                Interruption.check();
                throw new OperationFailure(outgoing + ": " + e.getMessage(), e);
            }
        }

        throw new OperationFailure("its HTTP request was stopped after " + MOST_REDIRECTS + " redirects");
    }

    int lastStatus() {
        return lastStatus;
    }

    /** A JSON object, or empty before the first response. */
    String lastHeaders() {
        return lastHeaders;
    }

    private byte[] bodyOf(HttpResponse response) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        byte[] part = new byte[1 << 14];
        for (int count; (count = response.body().read(part)) >= 0; ) {
            limits.requireHttpResponse((long) content.size() + count);
            content.write(part, 0, count);
        }
        return content.toByteArray();
    }

    private void remember(HttpResponse response) {
        Map<String, String> headers = new TreeMap<>();
        response.headers().forEach((name, values) -> headers.put(name, String.join(",", values)));
        lastStatus = response.status();

        lastHeaders = Json.write(headers);
    }

    private void requireAllowed(URI url) {
        String host = Urls.address(url).bareHost().toLowerCase(Locale.ROOT);
        if (allowedHosts.stream().noneMatch(pattern -> matches(pattern.toLowerCase(Locale.ROOT), host))) {
            throw new OperationFailure("HTTP request to '" + Urls.shown(url)
                    + "' is not allowed; runtimeConfig.allowedHosts in its plugin.yaml does not list " + host);
        }
    }

    private static boolean matches(String pattern, String host) {
        try {
            return pattern.equals(host)
                    || FileSystems.getDefault()
                            .getPathMatcher("glob:" + pattern)
                            .matches(Path.of(host));
        } catch (IllegalArgumentException e) {
            throw new OperationFailure(
                    "cannot match " + host + " with \"" + pattern + "\" in runtimeConfig.allowedHosts", e);
        }
    }
}
