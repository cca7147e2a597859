package dev.pintle.testbed.loopback;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;

/** The one address that tests listen on. */
public final class Loopback {
    public static final String HOST = "127.0.0.1";

    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private Loopback() {}

    /** Each port is held until all are chosen, so that they differ. */
    public static List<Integer> freePorts(int count) {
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

    public static boolean isListening(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    public static HttpServer serve(HttpHandler handler) {
        try {
            return start(HttpServer.create(ANY_PORT, 0), handler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static HttpsServer serve(SSLContext tls, HttpHandler handler) {
        try {
            HttpsServer server = HttpsServer.create(ANY_PORT, 0);
            server.setHttpsConfigurator(new HttpsConfigurator(tls));
            return start(server, handler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <S extends HttpServer> S start(S server, HttpHandler handler) {
        server.setExecutor(Background.THREADS);
        server.createContext("/", handler);
        // The server's own thread is a daemon only if a daemon starts it.
        return Background.call(() -> {
                    server.start();
                    return server;
                })
                .join();
    }
}
