package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordValuesTest {
    private enum Tier {
        GOLD
    }

    private enum PullPolicy {
        IF_NOT_PRESENT;

        @Override
        public String toString() {
            return "IfNotPresent";
        }
    }

    private record Image(@Nullable String tag, PullPolicy pullPolicy) {}

    private record Settings(
            Tier tier, int bytes, List<Image> images, Optional<String> host, Optional<BigInteger> quota) {}

    private record Holder(Object value) {}

    @Test
    void aRecordIsAMapOfTheComponentsThatAreSet() {
        Settings settings = new Settings(
                Tier.GOLD,
                10_000_000,
                List.of(new Image(null, PullPolicy.IF_NOT_PRESENT)),
                Optional.empty(),
                Optional.of(BigInteger.TEN));
        Map<String, Object> expected = Map.of(
                "tier",
                "GOLD",
                "bytes",
                10_000_000L,
                "images",
                List.of(Map.of("pullPolicy", "IfNotPresent")),
                "quota",
                10L);

        assertThat(Values.builder().record(settings).build().toMap()).isEqualTo(expected);
        assertThat(Values.builder().map(Map.of("app", settings)).build().toMap())
                .isEqualTo(Map.of("app", expected));
    }

    @Test
    void anUnsetComponentLeavesTheEarlierValue() {
        assertThat(Values.builder()
                        .set("tag=v1")
                        .record(new Image(null, PullPolicy.IF_NOT_PRESENT))
                        .build()
                        .toMap())
                .containsEntry("tag", "v1");
    }

    @Test
    void anotherTypeOrACycleIsRefused() {
        assertThatThrownBy(() -> Values.builder().record(new Holder(Duration.ZERO)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageEndingWith("not a java.time.Duration");
        List<Object> cycle = new ArrayList<>();
        cycle.add(new Holder(cycle));
        assertThatThrownBy(() -> Values.builder().record(new Holder(cycle)))
                .isInstanceOf(ChartException.class)
                .hasMessageContaining("does a value contain itself?");
    }
}
