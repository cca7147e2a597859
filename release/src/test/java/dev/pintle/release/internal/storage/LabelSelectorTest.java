package dev.pintle.release.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabelSelectorTest {
    private static final Map<String, String> LABELS = Map.of("team", "web", "example.com/tier", "2", "empty", "");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                        | true
            team                      | true
            !team                     | false
            team = web, !other        | true
            team==web,empty=          | true
            team!=web                 | false
            other!=web                | true
            team in (db, web)         | true
            other in (web)            | false
            other notin (web)         | true
            example.com/tier>1        | true
            example.com/tier<2        | false
            """)
    void matches(String selector, boolean expected) {
        assertThat(LabelSelector.parse(selector).matches(LABELS)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a=(", "a,", "a in b", "a>b", "=b", "a b"})
    void refuses(String selector) {
        assertThatThrownBy(() -> LabelSelector.parse(selector)).hasMessageStartingWith("unable to parse requirement");
    }
}
