package dev.pintle.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.cli.InProcess;
import dev.pintle.release.ContainerLog;
import dev.pintle.release.ObjectId;
import dev.pintle.release.ObjectState;
import dev.pintle.release.ReleaseEvent;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class LiveStatusTest {
    private static final ObjectId WEB = new ObjectId("apps/v1", "Deployment", "ns", "web");

    @Test
    void aTerminalGetsATableThatIsRedrawn() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        LiveStatus status = new LiveStatus(InProcess.onTerminal(err));
        status.accept(new ReleaseEvent.Progressed(WEB, ObjectState.WAITING, "Available: 0/1"));
        status.accept(new ReleaseEvent.Progressed(WEB, ObjectState.READY, ""));
        assertThat(err.toString(UTF_8))
                .isEqualTo(
                        "\033[?7lwaiting    Deployment/web: Available: 0/1\033[?7h\n\033[1A\033[Jready      Deployment/web\n");
    }

    @Test
    void aLogCannotSteerTheTerminal() {
        ContainerLog log = new ContainerLog(WEB, "c", "\033[31mred\033[0m\033]0;title\007\n");
        assertThat(LiveStatus.linesOf(new ReleaseEvent.Diagnosed(WEB, List.of(), List.of(), List.of(log))))
                .endsWith("    red ]0;title ");
    }
}
