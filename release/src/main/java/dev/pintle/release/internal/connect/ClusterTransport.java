package dev.pintle.release.internal.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.release.internal.connect.CredentialSource.Credential;
import dev.pintle.release.internal.kubeconfig.ClusterEntry;
import dev.pintle.release.internal.kubeconfig.Kubeconfig;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.release.internal.kubeconfig.SelectedContext;
import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.http.HttpClient;
import dev.pintle.support.internal.http.HttpRequest;
import dev.pintle.support.internal.http.HttpResponse;
import dev.pintle.support.internal.http.NetworkFailure;
import dev.pintle.support.internal.http.Proxies;
import dev.pintle.support.internal.http.UserAgent;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.FailureKind;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ClientCertificate;
import dev.pintle.support.internal.tls.ServerTrust;
import dev.pintle.support.internal.tls.Tls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Addresses each request to the one server, and adds who sends it. */
final class ClusterTransport implements Transport {
    private static final int UNAUTHORIZED = 401;
    private static final int MOST_REDIRECTS = 10;

    private final Address server;
    private final Optional<Address> proxy;
    private final ServerTrust trust;
    private final String tlsServerName;
    private final CredentialSource credentials;
    private final List<Header> standingHeaders = new ArrayList<>();
    private final HttpClient http = new HttpClient();

    /** A connection keeps the certificate that it was made with, so a new certificate needs a route of its own. */
    private final Map<List<X509Certificate>, HttpRequest.Route> routes = new ConcurrentHashMap<>();

    ClusterTransport(SelectedContext context, ProcessSettings process) {
        context.user().validate();
        ClusterEntry cluster = context.cluster();
        this.server = serverOf(cluster);
        this.proxy = Proxies.choose(server, cluster.proxyUrl(), process.environment());
        this.trust = server.isSecure() || proxy.filter(Address::isSecure).isPresent()
                ? trustOf(cluster, process.environment())
                : ServerTrust.anyServer();
        this.tlsServerName = cluster.tlsServerName();
        try {
            this.credentials = Authentication.choose(context, server, process, http);
        } catch (OperationFailure e) {
            throw new OperationFailure(FailureKind.NO_CREDENTIALS, e.getMessage(), e);
        }
        standingHeaders.add(UserAgent.header());
        standingHeaders.addAll(context.user().impersonation().headers());
        if (!cluster.disableCompression()) {
            standingHeaders.add(new Header("Accept-Encoding", "gzip"));
        }
    }

    private static Address serverOf(ClusterEntry cluster) {
        Address server = Address.parse(cluster.server(), "the server");
        if (!server.isSecure() && !server.scheme().equals("http")) {
            throw Kubeconfig.invalid("unsupported protocol scheme \"" + server.scheme() + "\" in the server's URL");
        }
        return server;
    }

    private static ServerTrust trustOf(ClusterEntry cluster, Environment environment) {
        String authorities = cluster.authority().isPresent() ? cluster.readAuthority() : null;
        if (cluster.insecure() && authorities != null) {
            throw new OperationFailure("specifying a root certificates file with the insecure flag is not allowed");
        }
        return cluster.insecure() ? ServerTrust.anyServer() : ServerTrust.of(authorities, environment);
    }

    /** A 401 is answered once with fresh credentials, if any are to be had. The server has done nothing with that request. */
    @Override
    public HttpResponse send(Request request) throws IOException, InterruptedException {
        try {
            Credential credential = currentCredential();
            HttpResponse response = send(request, credential);
            if (response.status() != UNAUTHORIZED) {
                return response;
            }
            try (response) {
                byte[] refusal = response.body().readNBytes(1 << 16);
                credentials.rejected(credential);
                Credential fresh = currentCredential();
                return fresh.equals(credential)
                        ? new HttpResponse(UNAUTHORIZED, response.headers(), new ByteArrayInputStream(refusal))
                        : send(request, fresh);
            }
        } catch (OperationFailure | NetworkFailure e) {
            throw failure(request, String.valueOf(e.getMessage()), e);
        } catch (InterruptedIOException e) {
            Thread.interrupted();
            throw new InterruptedException(e.getMessage());
        }
    }

    private Credential currentCredential() throws IOException, InterruptedException {
        try {
            return credentials.current();
        } catch (OperationFailure e) {
            throw new OperationFailure(e.failureKind().or(FailureKind.NO_CREDENTIALS), e.getMessage(), e);
        }
    }

    /** A redirect is followed only on the server itself, since no other may see the credentials. */
    private HttpResponse send(Request request, Credential credential) throws IOException {
        URI url = url(request.target());
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            HttpResponse response = send(request, url, credential);
            Optional<String> location = response.redirect(request.method());
            if (location.isEmpty()) {
                return response;
            }
            response.close();
            url = url.resolve(parse(location.get()));
            Optional<Address> next = Address.of(url);
            if (next.filter(server::hasOriginOf).isEmpty()) {
                throw new OperationFailure(
                        "the server redirects to " + next.map(Address::toString).orElse("no valid URL")
                                + ", which gets no credentials. If that is the cluster, name it in the kubeconfig");
            }
        }
        throw new OperationFailure("stopped after " + MOST_REDIRECTS + " redirects");
    }

    private HttpResponse send(Request request, URI url, Credential credential) throws IOException {
        List<Header> headers = new ArrayList<>(standingHeaders);
        headers.add(new Header("Accept", request.accept()));
        if (credential.authorization() != null) {
            headers.add(credential.authorization());
        }
        Request.Body body = request.body();
        if (body != null) {
            headers.add(new Header("Content-Type", body.contentType()));
        }
        ClientCertificate certificate = credential.certificate();
        HttpRequest.Route route = routes.computeIfAbsent(
                certificate == null ? List.of() : certificate.chain(),
                chain -> new HttpRequest.Route(server, proxy, new Tls(trust, tlsServerName, certificate)));
        return http.send(new HttpRequest(
                request.method(),
                route,
                HttpRequest.targetOf(url),
                headers,
                body == null ? new byte[0] : body.text().getBytes(UTF_8),
                request.silence(),
                Duration.ZERO));
    }

    /** Without its slash, a path could extend the host's name and take the credentials elsewhere. */
    private URI url(String path) {
        if (!path.startsWith("/")) {
            throw new OperationFailure("invalid request path: no leading slash");
        }
        return parse(server.toString().replace(" ", "%20") + path);
    }

    private static URI parse(String url) {
        try {
            return new URI(url);
        } catch (URISyntaxException e) {
            throw new OperationFailure("invalid request path: " + e.getReason().toLowerCase(Locale.ROOT), e);
        }
    }

    /** Go's shape, as in {@code Get "https://host/version": reason}. */
    private IOException failure(Request request, String reason, Exception cause) {
        String verb = request.method().charAt(0) + request.method().substring(1).toLowerCase(Locale.ROOT);
        return new IOException(verb + " \"" + server + request.target() + "\": " + reason, cause);
    }

    @Override
    public String server() {
        return server.toString();
    }

    @Override
    public void close() {
        http.close();
    }
}
