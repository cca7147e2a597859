package dev.pintle.support.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.gotemplate.internal.sprig.IpAddresses;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;

/**
 * Asks a SOCKS 5 proxy for a connection (RFC 1928 and 1929). The JDK's own client takes a password only from the process's
 * one {@code Authenticator}. As in Go, the proxy resolves the name, for {@code socks5://} too.
 */
final class Socks5 {
    private static final int VERSION = 5;
    private static final int NO_LOGIN = 0;
    private static final int PASSWORD = 2;
    private static final int IPV4 = 1;
    private static final int NAME = 3;
    private static final int IPV6 = 4;

    /** The replies from 1 up. */
    private static final List<String> FAULTS = List.of(
            "general SOCKS server failure",
            "connection not allowed by ruleset",
            "network unreachable",
            "host unreachable",
            "connection refused",
            "TTL expired");

    private Socks5() {}

    static void connect(Socket socket, Address proxy, Address server) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        OutputStream out = socket.getOutputStream();
        boolean hasLogin = !proxy.login().isEmpty();
        out.write(hasLogin ? new byte[] {VERSION, 2, NO_LOGIN, PASSWORD} : new byte[] {VERSION, 1, NO_LOGIN});
        int method = reply(in, proxy);
        if (method != NO_LOGIN && !(method == PASSWORD && hasLogin && logsIn(in, out, proxy))) {
            throw Dialer.loginRefusal(proxy);
        }
        out.write(connectRequest(server));
        int fault = reply(in, proxy);
        if (fault != 0) {
            throw new NetworkFailure(
                    fault == 2 ? NetworkFailure.Kind.FINAL : NetworkFailure.Kind.NOT_CONNECTED,
                    "the proxy " + proxy.hostAndPort() + " cannot reach " + server.hostAndPort() + ": "
                            + (fault <= FAULTS.size() ? FAULTS.get(fault - 1) : "reply " + fault),
                    null);
        }
        // The rest is a reserved byte, and the address and port that the proxy has bound.
        int type = in.readUnsignedShort() & 0xFF;
        in.readFully(new byte[(type == NAME ? in.readUnsignedByte() : type == IPV6 ? 16 : 4) + 2]);
    }

    private static int reply(DataInputStream in, Address proxy) throws IOException {
        if (in.readUnsignedByte() != VERSION) {
            throw new NetworkFailure(NetworkFailure.Kind.FINAL, proxy.hostAndPort() + " does not speak SOCKS 5", null);
        }
        return in.readUnsignedByte();
    }

    private static boolean logsIn(DataInputStream in, OutputStream out, Address proxy) throws IOException {
        ByteArrayOutputStream login = new ByteArrayOutputStream();
        login.write(1);
        for (byte[] part : proxy.loginParts()) {
            writeCounted(login, part);
        }
        login.writeTo(out);
        return (in.readUnsignedShort() & 0xFF) == 0;
    }

    private static byte[] connectRequest(Address server) throws IOException {
        ByteArrayOutputStream request = new ByteArrayOutputStream();
        byte[] ip = IpAddresses.parse(server.bareHost())
                .map(InetAddress::getAddress)
                .orElse(new byte[0]);
        request.writeBytes(new byte[] {VERSION, 1, 0, (byte) (ip.length == 0 ? NAME : ip.length == 4 ? IPV4 : IPV6)});
        request.writeBytes(ip);
        if (ip.length == 0) {
            writeCounted(request, server.host().getBytes(UTF_8));
        }
        request.write(server.port() >> 8);
        request.write(server.port());
        return request.toByteArray();
    }

    private static void writeCounted(ByteArrayOutputStream out, byte[] text) throws IOException {
        if (text.length > 0xFF) {
            throw new NetworkFailure(
                    NetworkFailure.Kind.FINAL, "a user, a password or a host name has more than 255 bytes", null);
        }
        out.write(text.length);
        out.writeBytes(text);
    }
}
