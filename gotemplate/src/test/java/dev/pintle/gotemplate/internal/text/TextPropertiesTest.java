package dev.pintle.gotemplate.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TextPropertiesTest {
    @Property(seed = "1")
    void textSurvivesTheTripThroughBytes(@ForAll String text) {
        String string = GoString.of(text);
        assertThat(GoString.text(string)).isEqualTo(text);
        assertThat(GoString.runes(string)).isEqualTo(text.codePoints().toArray());
    }

    @Property(seed = "1")
    void validityIsThatOfUtf8(@ForAll byte[] bytes) {
        assertThat(GoString.isValid(GoString.of(bytes)))
                .isEqualTo(Arrays.equals(new String(bytes, UTF_8).getBytes(UTF_8), bytes));
    }

    @Property(seed = "1")
    void anyBytesSurviveQuoting(@ForAll byte[] bytes, @ForAll boolean asciiOnly) {
        assertThat(Quoting.unquote(Quoting.quote(GoString.of(bytes), '"', asciiOnly)))
                .isEqualTo(GoString.of(bytes));
    }

    @Property(seed = "1")
    void floatsReadBackExactly(@ForAll long bits) {
        double value = Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L);
        for (char verb : new char[] {'e', 'f', 'g', 'x'}) {
            assertThat(Numbers.parseFloat(Floats.format(value, verb, Floats.SHORTEST)))
                    .isEqualByComparingTo(value);
        }
    }

    @Property(seed = "1")
    void integersReadBackExactly(@ForAll long value) {
        assertThat(Numbers.parseInt(Long.toString(value), Numbers.BY_PREFIX)).isEqualTo(value);
        assertThat(Numbers.parseUnsigned("0x" + Long.toHexString(value), Numbers.BY_PREFIX))
                .isEqualTo(value);
    }
}
