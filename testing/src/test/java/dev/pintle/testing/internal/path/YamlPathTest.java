package dev.pintle.testing.internal.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlPathTest {
    private static final Object DOCUMENT =
            Yaml.read("{a: {b.c: 1, list: [{i: 1, s: x}, {i: 2, s: yz}, {i: 3}]}}", "", 0);

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            a["b.c"]                              ; 1
            $.a.list[-1].i                        ; 3
            a.list[*].i                           ; 1 2 3
            a.list[0,2].i                         ; 1 3
            a.list[::-1].i                        ; 3 2 1
            a.list[1:].i                          ; 2 3
            ..s                                   ; x yz
            a.list[?(@.s)].i                      ; 1 2
            a.list[?(@.i > 1 && !(@.s == 'yz'))].i ; 3
            a.list[?(@.s =~ /^y/ || @.i == 1)].i  ; 1 2
            a.list[9]                             ; ``
            """)
    void finds(String path, String expected) {
        assertThat(Budget.run(() -> YamlPath.parse(path).find(DOCUMENT)).stream()
                        .map(match -> Fmt.value(match.value()))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expected);
    }

    @Property(seed = "1", tries = 2000)
    void anyTextIsAPathOrAClearError(
            @ForAll
                    @Chars({
                        'a', '.', '[', ']', '?', '(', ')', '@', '$', '*', '"', ':', ',', '1', '-', '=', '~', '/', '\\',
                        '!', ' '
                    })
                    @StringLength(max = 14)
                    String text) {
        assertThat(catchThrowable(() -> Budget.run(() -> YamlPath.parse(text).find(DOCUMENT))))
                .matches(error -> error == null || error instanceof GoError);
    }

    @Property(seed = "1", tries = 300)
    void anyKeyCanBeQuoted(@ForAll @CharRange(from = ' ', to = '~') @StringLength(max = 12) String key) {
        String path = "[\"" + key.replaceAll("[\"\\\\]", "\\\\$0") + "\"]";
        assertThat(Budget.run(() -> YamlPath.parse(path).find(new Dict().put(key, true))))
                .hasSize(1);
    }
}
