package dev.pintle.support.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.tls.ServerTrust;
import dev.pintle.support.internal.tls.Tls;
import dev.pintle.testbed.loopback.Background;
import dev.pintle.testbed.loopback.LoopbackServer;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
@EnabledOnOs(value = OS.LINUX, disabledReason = "needs a second loopback address, and a full backlog that is silent")
class TcpDialerTest {
    @AutoClose
    private final LoopbackServer server = LoopbackServer.plain();

    private final InetSocketAddress other = new InetSocketAddress("127.0.0.2", server.port());
    private final List<Closeable> opened = new ArrayList<>();

    @AfterEach
    void close() {
        opened.forEach(Connection::closeQuietly);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theNextAddressIsTriedAfterARefusalOrSilence(boolean isSilent) throws IOException {
        occupyOther(isSilent);
        try (SocketChannel channel =
                dial(Duration.ofMinutes(5), other.getAddress(), InetAddress.getLoopbackAddress())) {
            assertThat(channel.socket().getInetAddress()).isEqualTo(InetAddress.getLoopbackAddress());
        }
    }

    @ParameterizedTest
    @CsvSource({"false, 60000, connect: connection refused", "true, 200, i/o timeout"})
    void withNoAddressLeftTheFaultIsNamed(boolean isSilent, int millis, String fault) throws IOException {
        occupyOther(isSilent);
        assertThatThrownBy(() -> dial(Duration.ofMillis(millis), other.getAddress(), other.getAddress()))
                .hasMessage(fault);
    }

    @ParameterizedTest
    @CsvSource({"true, context canceled", "false, the connection was closed on this side"})
    void anInterruptOrClosingTheClientEndsADial(boolean interrupts, String message) throws IOException {
        occupyOther(true);
        HttpClient client = new HttpClient();
        opened.add(client::close);
        HttpRequest.Route route = new HttpRequest.Route(
                Address.parse("127.0.0.2:" + server.port(), ""),
                Optional.empty(),
                new Tls(ServerTrust.anyServer(), "", null));
        Background.Task<HttpResponse> request =
                Background.start(() -> client.send(WithAClient.request("GET", route, 0)));
        Background.await(
                "the dial",
                () -> Arrays.toString(request.thread().getStackTrace()).contains("doSelect"));
        Runnable stop = interrupts ? request.thread()::interrupt : client::close;
        stop.run();
        assertThatThrownBy(request::result)
                .cause()
                .isInstanceOf(IOException.class)
                .hasMessage(message);
    }

    private SocketChannel dial(Duration timeout, InetAddress... addresses) throws IOException {
        return TcpDialer.connect(List.of(addresses), server.port(), Deadline.after(timeout), resource -> {});
    }

    /** A socket that is bound but does not listen refuses. One whose backlog is full does not answer. */
    private void occupyOther(boolean isSilent) throws IOException {
        if (!isSilent) {
            opened.add(SocketChannel.open().bind(other));
            return;
        }
        opened.add(new ServerSocket(other.getPort(), 1, other.getAddress()));
        for (int i = 0; i < 2; i++) {
            opened.add(SocketChannel.open(other));
        }
    }
}
