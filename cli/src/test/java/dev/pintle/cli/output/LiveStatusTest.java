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
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class LiveStatusTest {
    private static final ObjectId WEB = new ObjectId("apps/v1", "Deployment", "ns", "web");

    @Test
    void aTerminalGetsATableThatIsRedrawn() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        LiveStatus status = new LiveStatus(InProcess.onTerminal(err), new Colours(false));
        status.accept(new ReleaseEvent.Progressed("shop", "ns", WEB, ObjectState.WAITING, "Available: 0/1"));
        status.accept(new ReleaseEvent.Progressed("shop", "ns", WEB, ObjectState.READY, ""));
        assertThat(err.toString(UTF_8))
                .isEqualTo(
                        "\033[?7lwaiting    Deployment/web: Available: 0/1\033[?7h\n\033[1A\033[Jready      Deployment/web\n");
    }

    @Test
    void aLongRowIsBrokenBetweenWords() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        new LiveStatus(InProcess.onTerminal(err), new Colours(false))
                .accept(new ReleaseEvent.Progressed(
                        "shop",
                        "ns",
                        WEB,
                        ObjectState.WAITING,
                        "unschedulable ".repeat(6).strip()));

        assertThat(err.toString(UTF_8).replaceAll("\033\\[\\?7[lh]", "").lines())
                .containsExactly(
                        "waiting    Deployment/web: unschedulable unschedulable unschedulable",
                        "           unschedulable unschedulable unschedulable");
    }

    @Test
    void unchangedObjectsAreOnlyCountedUntilARollbackBegins() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        LiveStatus status = new LiveStatus(InProcess.onTerminal(err), new Colours(true));

        status.accept(new ReleaseEvent.Unchanged("shop", "ns", List.of(WEB)));
        status.accept(new ReleaseEvent.Progressed("shop", "ns", WEB, ObjectState.READY, ""));
        status.accept(new ReleaseEvent.RollingBack("shop", "ns", OptionalInt.of(3)));
        status.accept(new ReleaseEvent.Progressed("shop", "ns", WEB, ObjectState.READY, ""));

        assertThat(err.toString(UTF_8).lines())
                .containsExactly(
                        "unchanged  1 object",
                        "\033[1mThe upgrade has failed. Rolling back to revision 3:\033[22m",
                        "\033[32mready\033[0m      Deployment/web");
    }

    @Test
    void aLogCannotSteerTheTerminal() {
        ContainerLog log = new ContainerLog(WEB, "c", "\033[31mred\033[0m\033]0;title\007\n");
        assertThat(LiveStatus.linesOf(
                        new ReleaseEvent.Diagnosed("shop", "ns", WEB, List.of(), List.of(), List.of(log))))
                .endsWith("    red ]0;title ");
    }
}
