package dev.pintle.support.internal.http;

import dev.pintle.support.internal.report.FailureKind;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLException;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;

/** Opens a connection along a route: TCP, then a proxy's tunnel if there is one, then TLS. */
final class Dialer {
    static final int PROXY_LOGIN_REQUIRED = 407;

    /** Go's timeout for a dial. Here it also holds for each step of a handshake. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    /** Is given whatever has to be closed to end the step under way. */
    @FunctionalInterface
    interface Holder {
        void hold(Closeable resource) throws IOException;
    }

    private final HttpRequest.Route route;
    private final Duration timeout;
    private final Holder holder;

    Dialer(HttpRequest.Route route, Duration silence, Holder holder) {
        this.route = route;
        this.timeout = silence.compareTo(LONGEST_WAIT) < 0 ? silence : LONGEST_WAIT;
        this.holder = holder;
    }

    /** Some servers warn that they do not know the name that was asked for, which the JDK takes as fatal. They are not told it again. */
    Connection connect() throws IOException {
        try {
            return connect(true);
        } catch (SSLException e) {
            if (!String.valueOf(e.getMessage()).matches("(?s).*handshake (alert|warning): *unrecognized_name.*")) {
                throw e;
            }
            return connect(false);
        }
    }

    private Connection connect(boolean sendsName) throws IOException {
        Address server = route.server();
        Address proxy = route.proxy().orElse(null);
        SocketChannel channel;
        Socket socket;
        try {
            channel = TcpDialer.connect(proxy == null ? server : proxy, timeout, holder);
            holder.hold(channel);
            socket = channel.socket();
            socket.setSoTimeout((int) timeout.toMillis());
            if (proxy != null) {
                socket = proxy.isSecure() ? secure(socket, proxy.bareHost(), proxy, true) : socket;
                tunnel(socket, channel, proxy);
            }
        } catch (IOException | HttpException e) {
            NetworkFailure failure =
                    e instanceof SocketTimeoutException ? timedOut("i/o timeout") : NetworkFailure.of(e);
            throw proxy == null ? failure : failure.during(proxy.isSocks() ? "socks connect tcp" : "proxyconnect tcp");
        }
        String name = route.tls().serverName().isEmpty()
                ? server.bareHost()
                : route.tls().serverName();
        return Connection.over(server.isSecure() ? secure(socket, name, server, sendsName) : socket, channel);
    }

    private Socket secure(Socket socket, String name, Address peer, boolean sendsName) throws IOException {
        try {
            return route.tls()
                    .handshake(
                            new WatchedSocket(socket, new WatchedSocket.TlsRecords(socket.getInputStream())),
                            name,
                            peer.port(),
                            sendsName);
        } catch (SocketTimeoutException e) {
            throw timedOut("net/http: TLS handshake timeout");
        }
    }

    private void tunnel(Socket socket, SocketChannel channel, Address proxy) throws IOException, HttpException {
        if (proxy.isSocks()) {
            Socks5.connect(socket, proxy, route.server());
        } else if (route.server().isSecure()) {
            List<Header> headers = new ArrayList<>(List.of(UserAgent.header()));
            proxy.loginAs("Proxy-Authorization").ifPresent(headers::add);
            String target = route.server().hostAndPort();
            Connection connection = Connection.over(socket, channel);
            DefaultBHttpClientConnection http = connection.http();
            http.sendRequestHeader(Connection.message("CONNECT", target, target, headers));
            http.flush();
            int status = connection.receiveHead().getCode();
            if (status == PROXY_LOGIN_REQUIRED) {
                throw loginRefusal(proxy);
            } else if (status / 100 != 2) {
                throw new NetworkFailure(
                        status >= 500 ? NetworkFailure.Kind.NOT_CONNECTED : NetworkFailure.Kind.FINAL,
                        "the proxy " + proxy.hostAndPort() + " refused the tunnel with status " + status,
                        null);
            }
        }
    }

    static NetworkFailure loginRefusal(Address proxy) {
        String advice = proxy.login().isEmpty()
                ? "put a user and a password in the proxy's URL"
                : proxy.hostAndPort() + " refused the user and password in its URL";
        return new NetworkFailure(
                NetworkFailure.Kind.FINAL,
                FailureKind.NO_CREDENTIALS,
                "Proxy Authentication Required: " + advice,
                null);
    }

    private static NetworkFailure timedOut(String message) {
        return new NetworkFailure(NetworkFailure.Kind.NOT_CONNECTED, FailureKind.TIMEOUT, message, null);
    }
}
