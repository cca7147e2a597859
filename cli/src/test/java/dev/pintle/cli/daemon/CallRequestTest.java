package dev.pintle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallRequestTest {
    private static final int[] CHARACTERS = "a =\n\t'\"\\$%*é世🚢".codePoints().toArray();

    @Test
    void anyWordsArriveAsTheyWereSentAndNoCutOffRequestIsTaken() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            CallRequest request = new CallRequest(
                    word(random),
                    random.nextBoolean(),
                    random.nextBoolean(),
                    Stream.generate(() -> word(random)).limit(random.nextInt(5)).toList(),
                    random.nextInt(0777),
                    "/" + word(random),
                    Map.of("A", word(random), "B", word(random)));
            byte[] sent = encoded(request);
            assertThat(CallRequest.read(new ByteArrayInputStream(sent))).isEqualTo(request);
            assertThatThrownBy(() -> CallRequest.read(new ByteArrayInputStream(sent, 0, random.nextInt(sent.length))))
                    .isInstanceOf(IOException.class);
        }
    }

    private static String word(Random random) {
        int[] characters = random.ints(random.nextInt(6), 0, CHARACTERS.length)
                .map(i -> CHARACTERS[i])
                .toArray();
        return new String(characters, 0, characters.length);
    }

    private static byte[] encoded(CallRequest request) {
        List<Object> fields = new ArrayList<>(List.of(
                request.program(),
                request.writesToTerminal(),
                request.tellsTerminal(),
                request.arguments().size()));
        fields.addAll(request.arguments());
        fields.add("0" + Integer.toOctalString(request.umask()) + "\n");
        fields.add(request.workingFolder() + "\n");
        request.environment().forEach((name, value) -> fields.add(name + "=" + value));
        fields.add("");
        return fields.stream()
                .map(field -> field + "\0")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }
}
