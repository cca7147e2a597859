package dev.pintle.gotemplate.internal.sprig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.json.JsonWriter;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.time.Durations;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoValues;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CodecPropertiesTest {
    @Property(seed = "1")
    void anyBytesSurviveBase64AndBase32(@ForAll byte[] bytes) {
        String string = GoString.of(bytes);
        assertThat(BaseCodecs.decode64(BaseCodecs.encode64(string))).isEqualTo(string);
        assertThat(BaseCodecs.decode32(BaseCodecs.encode32(string))).isEqualTo(string);
    }

    @Property(seed = "1", tries = 100)
    void anyBytesSurviveAes(@ForAll byte[] password, @ForAll byte[] text) {
        String encrypted = Aes.encrypt(new SecureRandom(), GoString.of(password), GoString.of(text));
        assertThat(Aes.decrypt(GoString.of(password), encrypted)).isEqualTo(GoString.of(text));
    }

    @Property(seed = "1")
    void durationsReadBackExactly(@ForAll long nanos) {
        assertThat(Durations.parse(Durations.format(nanos))).isEqualTo(nanos);
    }

    @Property(seed = "1", tries = 200)
    void jsonReadsBackExactly(@ForAll String key, @ForAll String text, @ForAll double number) {
        Dict dict = JavaValues.toDict(Map.of(key, List.of(text, number, Map.of())));
        assertThat(GoValues.deepEqual(JsonReader.read(JsonWriter.pretty(dict)), dict))
                .isTrue();
    }
}
