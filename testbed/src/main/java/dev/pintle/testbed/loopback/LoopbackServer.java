package dev.pintle.testbed.loopback;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** An HTTP server on bare sockets, so that a test can stall, cut a body short or act as a proxy. */
public final class LoopbackServer implements AutoCloseable {
    /** Serves a whole connection, which is closed afterwards. */
    public interface ConnectionHandler {
        void serve(Socket socket) throws IOException, InterruptedException;
    }

    /** Answers one request. */
    public interface Handler {
        void answer(Call call) throws IOException, InterruptedException;
    }

    /** The line is the method and the target. The client and the name that it asked for come from the handshake. */
    public record Call(String line, List<String> headers, String body, String client, String askedFor, Socket socket) {
        public List<String> header(String name) {
            return headers.stream()
                    .filter(header -> header.regionMatches(true, 0, name + ": ", 0, name.length() + 2))
                    .map(header -> header.substring(name.length() + 2))
                    .toList();
        }

        public void write(String text) throws IOException {
            socket.getOutputStream().write(text.getBytes(UTF_8));
        }

        public void reply(int status, String content) throws IOException {
            write("HTTP/1.1 " + status + " X\r\nContent-Length: " + content.getBytes(UTF_8).length + "\r\n\r\n"
                    + content);
        }

        public void startStream(String first) throws IOException {
            write("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
            chunk(first);
        }

        /** An empty one ends the body. */
        public void chunk(String text) throws IOException {
            write(Integer.toHexString(text.length()) + "\r\n" + text + "\r\n");
        }
    }

    public final List<Call> calls = new CopyOnWriteArrayList<>();

    private final List<Socket> connections = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket listener;
    private volatile Handler handler = call -> call.reply(200, "ok");
    private volatile ConnectionHandler connectionHandler = this::serveRequests;

    private LoopbackServer(ServerSocket listener) {
        this.listener = listener;
        threads.execute(this::accept);
    }

    public static LoopbackServer plain() {
        return plain(InetAddress.getLoopbackAddress());
    }

    public static LoopbackServer plain(InetAddress loopback) {
        try {
            return new LoopbackServer(new ServerSocket(0, 200, loopback));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Presents the certificates just as they are given, and asks for the client's. */
    public static LoopbackServer secure(Identity... chain) {
        try {
            SSLServerSocket listener = (SSLServerSocket) chain[0].serverTls(List.of(chain))
                    .getServerSocketFactory()
                    .createServerSocket(0, 200, InetAddress.getLoopbackAddress());
            listener.setWantClientAuth(true);
            return new LoopbackServer(listener);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For what is not HTTP, or must not be read. */
    public void serveWith(ConnectionHandler whole) {
        connectionHandler = whole;
    }

    public void answerWith(Handler answer) {
        handler = answer;
    }

    /** Every tunnel ends at that server, whichever host was asked for. */
    public void tunnelTo(LoopbackServer server) {
        answerWith(call -> {
            call.write("HTTP/1.1 200 OK\r\n\r\n");
            relay(call.socket, server.port(), () -> true);
        });
    }

    /** Joins the client to a loopback port until either hangs up. While the line is not alive, all is lost, even a hang-up. */
    public static void relay(Socket client, int port, BooleanSupplier isAlive) throws IOException {
        try (Socket onward = new Socket(InetAddress.getLoopbackAddress(), port)) {
            onward.setTcpNoDelay(true);
            Background.start(() -> {
                copy(onward, client, isAlive);
                if (isAlive.getAsBoolean()) {
                    client.shutdownOutput();
                }
                return client;
            });
            copy(client, onward, isAlive);
        }
    }

    private static void copy(Socket from, Socket to, BooleanSupplier isAlive) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int count = from.getInputStream().read(buffer);
                count >= 0;
                count = from.getInputStream().read(buffer)) {
            if (isAlive.getAsBoolean()) {
                to.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String address() {
        return "127.0.0.1:" + port();
    }

    public Call lastCall() {
        return calls.get(calls.size() - 1);
    }

    public int connectionCount() {
        return connections.size();
    }

    /** Returns once every connection so far has ended. */
    public void awaitHangUps() {
        Background.await("the client to hang up", () -> connections.stream().allMatch(Socket::isClosed));
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                socket.setTcpNoDelay(true);
                connections.add(socket);
                threads.execute(() -> serve(socket));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            connectionHandler.serve(socket);
        } catch (IOException | InterruptedException ended) {
            // The client has hung up, or the test is over.
        }
    }

    private void serveRequests(Socket socket) throws IOException, InterruptedException {
        while (true) {
            Call call = read(socket);
            calls.add(call);
            handler.answer(call);
        }
    }

    private static Call read(Socket socket) throws IOException {
        InputStream in = socket.getInputStream();
        List<String> lines = readHead(in);
        int length = lines.stream()
                .filter(line -> line.startsWith("Content-Length: "))
                .mapToInt(line -> Integer.parseInt(line.replaceAll("\\D", "")))
                .sum();
        SSLSession session = socket instanceof SSLSocket secure ? secure.getSession() : null;
        return new Call(
                lines.get(0).replace(" HTTP/1.1", ""),
                lines.subList(1, lines.size()),
                new String(in.readNBytes(length), UTF_8),
                client(session),
                askedFor(session),
                socket);
    }

    /** The request line and the headers. */
    public static List<String> readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString().strip().lines().toList();
    }

    private static String client(@Nullable SSLSession session) {
        try {
            return session == null ? "" : session.getPeerPrincipal().getName();
        } catch (SSLPeerUnverifiedException noCertificate) {
            return "";
        }
    }

    private static String askedFor(@Nullable SSLSession session) {
        return session instanceof ExtendedSSLSession extended
                        && !extended.getRequestedServerNames().isEmpty()
                ? new String(extended.getRequestedServerNames().get(0).getEncoded(), UTF_8)
                : "";
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        for (Socket connection : connections) {
            connection.close();
        }
    }
}
