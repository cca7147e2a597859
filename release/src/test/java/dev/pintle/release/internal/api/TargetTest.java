package dev.pintle.release.internal.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
    @Test
    void textStaysText() {
        assertThat(RequestPath.of("api", "a b?c#é").with("q", "x&y=+").with("none", ""))
                .hasToString("/api/a%20b%3Fc%23%C3%A9?q=x%26y%3D%2B");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "..", "a/b", "%2e"})
    void aNameCannotReachAnotherObject(String name) {
        assertThatThrownBy(() -> RequestPath.of("api", name)).hasMessageStartingWith("invalid resource name");
    }
}
