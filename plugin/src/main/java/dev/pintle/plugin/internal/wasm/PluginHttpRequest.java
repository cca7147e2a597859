package dev.pintle.plugin.internal.wasm;

import dev.pintle.repository.internal.web.Urls;
import dev.pintle.repository.internal.web.WebRequest;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.http.HttpClient;
import dev.pintle.support.internal.http.HttpRequest;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.http.Proxies;
import dev.pintle.support.internal.http.UserAgent;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.Tls;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One HTTP exchange. It is never repeated, since a plugin's request need not be safe to repeat. */
@SuppressWarnings("ArrayRecordComponent") // It is sent, and never compared.
record PluginHttpRequest(String method, URI url, Map<String, String> headers, byte[] body) {
    private static final Set<String> SET_BY_CLIENT = Set.of(
            "accept-encoding",
            "connection",
            "content-length",
            "expect",
            "host",
            "proxy-authorization",
            "transfer-encoding",
            "upgrade");
    private static final Duration SILENCE = WebRequest.DEFAULT_TIMEOUT;
    private static final Set<String> CREDENTIALS = Set.of("authorization", "cookie");

    /** As in Go, only 307 and 308 repeat a write. Credentials stay with their origin. */
    PluginHttpRequest redirected(int status, String location) {
        URI target = Urls.follow(url, location);
        Map<String, String> kept = new LinkedHashMap<>(headers);
        if (!Urls.isSameOrigin(url, target)) {
            kept.keySet().removeIf(name -> CREDENTIALS.contains(name.toLowerCase(Locale.ROOT)));
        }
        return status >= 307 || method.equals("HEAD")
                ? new PluginHttpRequest(method, target, kept, body)
                : new PluginHttpRequest("GET", target, kept, new byte[0]);
    }

    /** Returns once the headers have arrived. */
    HttpResponse send(HttpClient http, Tls tls, Environment environment) throws IOException {
        Address server = Urls.address(url);
        HttpRequest.Route route = new HttpRequest.Route(server, Proxies.choose(server, "", environment), tls);
        return http.send(new HttpRequest(
                method, route, HttpRequest.targetOf(url), checkedHeaders(server), body, SILENCE, Duration.ZERO));
    }

    private List<Header> checkedHeaders(Address server) {
        Map<String, Header> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Stream.concat(Stream.of(UserAgent.header()), server.loginAs("Authorization").stream())
                .forEach(header -> byName.put(header.name(), header));
        try {
            headers.forEach((name, value) -> byName.put(name, new Header(name, value)));
        } catch (OperationFailure e) {
            throw notValid();
        }
        if (!Header.isToken(method) || method.equals("CONNECT")) {
            throw notValid();
        }
        SET_BY_CLIENT.forEach(byName::remove);
        return List.copyOf(byName.values());
    }

    private OperationFailure notValid() {
        return new OperationFailure(this + ": the method or a header is not valid");
    }

    @Override
    public String toString() {
        return method + " \"" + Urls.shown(url) + "\"";
    }
}
