package dev.pintle.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintle.gotemplate.Limits;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of these charts would run for many minutes, so a missing check shows as a worker that does not end. */
class StoppingTest {
    private static final String STARTED = "{{ $_ := lookup `` `` `` `` }}";
    private static final String ENDLESS = "{{ range 9000000000000000000 }}{{ end }}";
    private static final String TWO_TEXTS = "{{ $l := list (repeat 20000000 `a`) (repeat 20000000 `a`) }}"
            + "{{ range 19 }}{{ $l = concat $l $l }}{{ end }}";

    private final CompletableFuture<Thread> worker = new CompletableFuture<>();
    private final RenderRequest.Builder request = RenderRequest.builder()
            .lookup((apiVersion, kind, namespace, name) -> {
                worker.complete(Thread.currentThread());
                return Map.of();
            })
            .schemaFetcher(uri -> {
                worker.complete(Thread.currentThread());
                return "{}".getBytes(UTF_8);
            });

    @ParameterizedTest
    @ValueSource(
            strings = {
                STARTED + ENDLESS,
                "{{ $s := repeat 20000000 `a` }}" + STARTED + "{{ regexMatch `(a|aa){500}(a?){500}b` $s }}",
                "{{ $s := repeat 20000000 `a` }}" + STARTED + "{{ contains (print (trunc 9000000 $s) `b`) $s }}",
                "{{ $s := repeat 20000000 `a` }}" + STARTED + "{{ replace (print (trunc 9000000 $s) `b`) `` $s }}",
                TWO_TEXTS + STARTED + "{{ uniq $l }}",
                TWO_TEXTS + STARTED + "{{ sortAlpha $l }}",
                TWO_TEXTS + STARTED + "{{ deepEqual (rest $l) (initial $l) }}"
            })
    void anInterruptEndsTheWork(String template) throws Exception {
        assertInterruptible(TestCharts.of("templates/a.yaml", template));
    }

    @Test
    void anInterruptEndsTheValidationOfASchema() throws Exception {
        assertInterruptible(
                TestCharts.of("values.schema.json", TestCharts.doublingSchema("{\"$ref\": \"started.json\"}")));
    }

    @Test
    void aRenderThatIsOutOfTimeSaysSo() {
        Chart chart = TestCharts.of("templates/a.yaml", ENDLESS);
        request.limits(Limits.standard().time(Duration.ofMillis(50)));

        ChartException failure = catchThrowableOfType(ChartException.class, () -> chart.render(request.build()));

        assertThat(failure.kind()).isEqualTo(PintleException.Kind.TIMEOUT);
        assertThat(failure).hasMessage("timed out: the chart took longer than the limit of 0.05 s");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void aLookupThatIgnoresInterruptsDoesNotHoldTheCaller() {
        CompletableFuture<Map<String, String>> answer = new CompletableFuture<>();
        request.lookup((apiVersion, kind, namespace, name) -> answer.join())
                .limits(Limits.standard().time(Duration.ofMillis(200)));
        Chart chart = TestCharts.of("templates/a.yaml", STARTED);

        assertThatThrownBy(() -> chart.render(request.build())).hasMessageStartingWith("timed out");
        answer.complete(Map.of());
    }

    private void assertInterruptible(Chart chart) throws Exception {
        FutureTask<Rendering> render = new FutureTask<>(() -> chart.render(request.build()));
        Thread caller = new Thread(render);
        caller.start();
        Thread running = requireNonNull(worker.get());
        // Lets it get into the long call, and shows that the call is long.
        running.join(100);
        caller.interrupt();

        assertThatThrownBy(render::get).hasCauseInstanceOf(CancellationException.class);
        running.join(Duration.ofMinutes(1).toMillis());
        assertThat(running.isAlive()).isFalse();
    }
}
