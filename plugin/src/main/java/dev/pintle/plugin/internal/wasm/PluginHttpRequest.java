package dev.pintle.plugin.internal.wasm;

import dev.pintle.repository.internal.web.Urls;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.ClientThreads;
import dev.pintle.support.internal.http.NetworkFaults;
import dev.pintle.support.internal.http.Proxies;
import dev.pintle.support.internal.http.UserAgent;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ServerTrust;
import dev.pintle.support.internal.tls.Tls;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One HTTP exchange. It is never repeated, since a plugin's request need not be safe to repeat. */
@SuppressWarnings("ArrayRecordComponent") // It is sent, and never compared.
record PluginHttpRequest(String method, URI url, Map<String, String> headers, byte[] body) {
    private static final Set<String> SET_BY_CLIENT =
            Set.of("connection", "content-length", "expect", "host", "upgrade");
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

    /** The receiver gets the body in parts, and may end the exchange with an {@link OperationFailure}. */
    HttpResponse<Void> send(Environment environment, Consumer<byte[]> receiver) {
        Address server = Urls.address(url);
        Optional<Address> proxy = Proxies.choose(server, "", environment);
        HttpRequest request = request(server, proxy);
        ClientThreads threads = new ClientThreads();
        try {
            return HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .sslContext(new Tls(ServerTrust.of(null, environment), "").context(null))
                    .proxy(Proxies.selector(proxy))
                    .executor(threads)
                    .build()
                    .sendAsync(request, HttpResponse.BodyHandlers.ofByteArrayConsumer(part -> part.ifPresent(receiver)))
                    .get();
        } catch (InterruptedException e) {
            throw Interruption.raise();
        } catch (ExecutionException e) {
            throw new OperationFailure(
                    this + ": " + NetworkFaults.describe(e, proxy.orElse(server), proxy.isPresent()), e);
        } finally {
            threads.stop();
        }
    }

    private HttpRequest request(Address server, Optional<Address> proxy) {
        try {
            // A proxy would be sent the whole URL, login and all.
            HttpRequest.Builder request =
                    HttpRequest.newBuilder(URI.create(url.toString().replaceFirst("(?<=://)[^/?#]*@", "")));
            Stream.of(
                            Optional.of(UserAgent.header()),
                            server.loginAs("Authorization"),
                            proxy.flatMap(address -> address.loginAs("Proxy-Authorization")))
                    .flatMap(Optional::stream)
                    .forEach(header -> request.setHeader(header.name(), header.value()));
            headers.forEach((name, value) -> {
                if (!SET_BY_CLIENT.contains(name.toLowerCase(Locale.ROOT))) {
                    request.setHeader(name, value);
                }
            });
            return (method.equals("GET") && body.length == 0
                            ? request
                            : request.method(method, HttpRequest.BodyPublishers.ofByteArray(body)))
                    .build();
        } catch (IllegalArgumentException e) {
            // The JDK's message would quote the header's value.
            throw new OperationFailure(this + ": the method or a header is not valid");
        }
    }

    @Override
    public String toString() {
        return method + " \"" + Urls.shown(url) + "\"";
    }
}
