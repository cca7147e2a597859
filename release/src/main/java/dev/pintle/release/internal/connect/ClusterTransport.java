package dev.pintle.release.internal.connect;

import dev.pintle.release.internal.connect.CredentialSource.Credential;
import dev.pintle.release.internal.kubeconfig.ClusterEntry;
import dev.pintle.release.internal.kubeconfig.Kubeconfig;
import dev.pintle.release.internal.kubeconfig.ProcessSettings;
import dev.pintle.release.internal.kubeconfig.SelectedContext;
import dev.pintle.release.internal.transport.Request;
import dev.pintle.release.internal.transport.Response;
import dev.pintle.release.internal.transport.Transport;
import dev.pintle.support.internal.http.Address;
import dev.pintle.support.internal.http.Header;
import dev.pintle.support.internal.http.NetworkFaults;
import dev.pintle.support.internal.http.Proxies;
import dev.pintle.support.internal.http.UserAgent;
import dev.pintle.support.internal.process.Environment;
import dev.pintle.support.internal.report.OperationFailure;
import dev.pintle.support.internal.tls.ClientCertificate;
import dev.pintle.support.internal.tls.ServerTrust;
import dev.pintle.support.internal.tls.Tls;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** Addresses each request to the one server, and adds who sends it. */
final class ClusterTransport implements Transport {
    /** An API server gives up on a request after one minute by default, so by now the connection is dead. */
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Address server;
    private final Optional<Address> proxy;
    private final Tls tls;
    private final CredentialSource credentials;
    private final List<Header> standingHeaders = new ArrayList<>();
    private final Duration patience;

    /** A connection keeps the certificate that it was made with, so a new certificate needs new connections. */
    private final Map<List<X509Certificate>, ClusterHttpClient> wires = new HashMap<>();

    private boolean closed;

    ClusterTransport(SelectedContext destination, ProcessSettings settings, Duration patience) {
        destination.user().validate();
        this.server = serverOf(destination.cluster());
        if (server.isSecure()) {
            Tls.prepare();
        }
        this.proxy = Proxies.choose(server, destination.cluster().proxyUrl(), settings.environment());
        // The JDK's client wants a context even for plain HTTP, and its default one is slow to load.
        this.tls = server.isSecure()
                ? new Tls(
                        trustOf(destination.cluster(), settings.environment()),
                        destination.cluster().tlsServerName())
                : new Tls(ServerTrust.anyServer(), "");
        this.credentials = Authentication.choose(destination, server, settings);
        this.patience = patience;
        standingHeaders.add(UserAgent.header());
        standingHeaders.addAll(destination.user().impersonation().headers());
        // The JDK moves this header to the request that opens a tunnel, so the server never sees it.
        proxy.flatMap(address -> address.loginAs("Proxy-Authorization")).ifPresent(standingHeaders::add);
    }

    static Transport to(SelectedContext destination, ProcessSettings settings) {
        return new ClusterTransport(destination, settings, PATIENCE);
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

    @Override
    public Response send(Request request) throws IOException, InterruptedException {
        try {
            URI uri = uri(request.target());
            Credential credential = credentials.current();
            Response response = wireFor(credential).exchange(uri, request, headers(request, credential), patience);
            if (response.status() == 401) {
                credentials.rejected(credential);
            } else if (response.status() == 407 && proxy.isPresent()) {
                response.close();
                throw new OperationFailure(Proxies.loginRefusal(proxy.get(), server));
            }
            return response;
        } catch (OperationFailure e) {
            throw failure(request, e.getMessage(), e);
        } catch (ExecutionException e) {
            throw failure(request, NetworkFaults.describe(e, proxy.orElse(server), proxy.isPresent()), e);
        } catch (TimeoutException e) {
            throw failure(request, "timeout awaiting response headers after " + patience.toSeconds() + "s", e);
        }
    }

    /** Without its slash, a target could extend the host's name and take the credentials elsewhere. */
    private URI uri(String target) {
        try {
            if (!target.startsWith("/")) {
                throw new URISyntaxException(target, "no leading slash");
            }
            return new URI(server + target);
        } catch (URISyntaxException e) {
            throw new OperationFailure("invalid request path: " + e.getReason().toLowerCase(Locale.ROOT), e);
        }
    }

    private List<Header> headers(Request request, Credential credential) {
        List<Header> headers = new ArrayList<>(standingHeaders);
        headers.add(new Header("Accept", request.accept()));
        if (credential.authorization() != null) {
            headers.add(credential.authorization());
        }
        return headers;
    }

    private synchronized ClusterHttpClient wireFor(Credential credential) {
        if (closed) {
            throw new OperationFailure("the connection was closed on this side");
        }
        ClientCertificate certificate = credential.certificate();
        return wires.computeIfAbsent(
                certificate == null ? List.of() : certificate.chain(),
                chain -> new ClusterHttpClient(tls.context(certificate), proxy));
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
    public synchronized void close() {
        closed = true;
        wires.values().forEach(ClusterHttpClient::close);
        wires.clear();
    }
}
