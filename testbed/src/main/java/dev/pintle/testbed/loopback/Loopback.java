package dev.pintle.testbed.cluster;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;

/** The one address that the cluster listens on. */
final class Loopback {
    static final String HOST = "127.0.0.1";

    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private Loopback() {}

    /** Each port is held until all are chosen, so that they differ. */
    static List<Integer> freePorts(int count) {
        if (count == 0) {
            return new ArrayList<>();
        }
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(ANY_PORT);
            List<Integer> ports = freePorts(count - 1);
            ports.add(socket.getLocalPort());
            return ports;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static HttpsServer serve(SSLContext tls, HttpHandler handler) {
        try {
            HttpsServer server = HttpsServer.create(ANY_PORT, 0);
            server.setHttpsConfigurator(new HttpsConfigurator(tls));
            server.setExecutor(Background.THREADS);
            server.createContext("/", handler);
            // The server's own thread is a daemon only if a daemon starts it.
            Background.call(() -> {
                        server.start();
                        return server;
                    })
                    .join();
            return server;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
