package dev.pintle.chart.internal.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.chart.internal.yaml.write.Emitter;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class JsonRoundTripTest {
    @Property(seed = "1", tries = 1500)
    void theShortcutWritesWhatTheWholeTripWrites(@ForAll("values") Object data) {
        Object value = JavaValues.toGo(data);
        assertThat(written(() -> JsonRoundTrip.of(value))).isEqualTo(written(() -> JsonRoundTrip.whole(value)));
    }

    private static String written(Supplier<Object> trip) {
        try {
            return new Emitter(Emitter.Style.FOLDED).document(trip.get());
        } catch (GoError e) {
            return "refused: " + e.getMessage();
        }
    }

    @Provide
    Arbitrary<Object> values() {
        Arbitrary<String> text = Arbitraries.oneOf(
                Arbitraries.strings().withChars("ab10 \n<-\"\\").ofMaxLength(6),
                Arbitraries.strings()
                        .withChars("a \t\r\u007f\u0085\u2028\ufeffé")
                        .ofMaxLength(3),
                Arbitraries.of(160, 161, 171, 1025).map("<"::repeat));
        Arbitrary<Object> scalar = Arbitraries.oneOf(
                text,
                Arbitraries.longs(),
                Arbitraries.of(true, -0.0, 0.5, 3.0, 1e6, 1e15 - 1, 1e15, 1e19, 1e21, Double.NaN));
        return Arbitraries.recursive(
                () -> scalar,
                inner -> Arbitraries.oneOf(
                        inner,
                        inner.list().ofMaxSize(3),
                        Arbitraries.maps(text, inner).ofMaxSize(3)),
                3);
    }
}
