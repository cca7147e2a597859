package dev.pintle.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.Chart;
import dev.pintle.chart.Event;
import dev.pintle.chart.Values;
import dev.pintle.chart.Warning;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ThrowingListenerTest {
    @Test
    void aListenerThatThrowsAtAWarningFailsNoRender() {
        List<Event> heard = new CopyOnWriteArrayList<>();
        try (Pintle pintle = Pintle.builder()
                .environment(Map.of())
                .namespace("retail")
                .onEvent(event -> {
                    heard.add(event);
                    throw new AssertionError();
                })
                .build()) {
            Chart chart = pintle.charts().load(Path.of("../examples/operator/src/main/resources/charts/site"));
            assertThat(pintle.charts()
                            .render(
                                    "site",
                                    chart,
                                    Values.builder().set("replcias=2").build())
                            .manifests())
                    .hasSize(2);
        }
        assertThat(heard).hasAtLeastOneElementOfType(Warning.class);
    }
}
