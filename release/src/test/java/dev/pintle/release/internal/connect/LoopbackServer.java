package dev.pintle.release.internal.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** An HTTP server on bare sockets, so that a test can stall, cut a body short or act as a proxy. */
final class LoopbackServer implements AutoCloseable {
    interface Handler {
        void answer(Call call) throws IOException, InterruptedException;
    }

    /** The line is the method and the target. The client and the name that it asked for come from the handshake. */
    record Call(String line, List<String> headers, String body, String client, String askedFor, Socket socket) {
        List<String> header(String name) {
            return headers.stream()
                    .filter(header -> header.regionMatches(true, 0, name + ": ", 0, name.length() + 2))
                    .map(header -> header.substring(name.length() + 2))
                    .toList();
        }

        void write(String text) throws IOException {
            socket.getOutputStream().write(text.getBytes(UTF_8));
        }

        void reply(int status, String content) throws IOException {
            write("HTTP/1.1 " + status + " X\r\nContent-Length: " + content.getBytes(UTF_8).length + "\r\n\r\n"
                    + content);
        }

        void startStream(String first) throws IOException {
            write("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
            chunk(first);
        }

        /** An empty one ends the body. */
        void chunk(String text) throws IOException {
            write(Integer.toHexString(text.length()) + "\r\n" + text + "\r\n");
        }
    }

    final List<Call> calls = new CopyOnWriteArrayList<>();

    /** Opens when a client hangs up. */
    final CountDownLatch hangUp = new CountDownLatch(1);

    private final List<Socket> connections = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ServerSocket listener;
    private volatile Handler handler = call -> call.reply(200, "ok");

    private LoopbackServer(ServerSocket listener) {
        this.listener = listener;
        threads.execute(this::accept);
    }

    static LoopbackServer plain() throws IOException {
        return new LoopbackServer(new ServerSocket(0, 200, InetAddress.getByAddress(new byte[] {127, 0, 0, 1})));
    }

    static LoopbackServer secure(Identity identity) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry(
                "own", identity.keys().getPrivate(), new char[0], new X509Certificate[] {identity.certificate()});
        store.setCertificateEntry("authority", Identity.AUTHORITY.certificate());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, new char[0]);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        SSLServerSocket listener = (SSLServerSocket) context.getServerSocketFactory()
                .createServerSocket(0, 200, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        listener.setWantClientAuth(true);
        return new LoopbackServer(listener);
    }

    void answerWith(Handler answer) {
        handler = answer;
    }

    /** Every tunnel ends at that server, whichever host was asked for. */
    void tunnelTo(LoopbackServer server) {
        answerWith(call -> {
            try (Socket onward = new Socket(server.listener.getInetAddress(), server.port())) {
                call.write("HTTP/1.1 200 OK\r\n\r\n");
                Future<Long> back =
                        threads.submit(() -> onward.getInputStream().transferTo(call.socket.getOutputStream()));
                call.socket.getInputStream().transferTo(onward.getOutputStream());
                back.cancel(true);
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    String address() {
        return "127.0.0.1:" + port();
    }

    Call lastCall() {
        return calls.get(calls.size() - 1);
    }

    int connectionCount() {
        return connections.size();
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
            while (true) {
                Call call = read(socket);
                calls.add(call);
                handler.answer(call);
            }
        } catch (IOException | InterruptedException ended) {
            hangUp.countDown();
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

    private static List<String> readHead(InputStream in) throws IOException {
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

    private static String client(SSLSession session) {
        try {
            return session == null ? "" : session.getPeerPrincipal().getName();
        } catch (SSLPeerUnverifiedException noCertificate) {
            return "";
        }
    }

    private static String askedFor(SSLSession session) {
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
