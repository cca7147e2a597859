package dev.pintle.testbed;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class ProgramsTest {
    @Test
    @DisabledIfSystemProperty(named = "test", matches = ".*")
    @DisabledIfSystemProperty(named = "pintle.record", matches = ".*")
    @EnabledIfSystemProperty(named = "surefire.test.class.path", matches = ".*")
    void aUnitTestGetsNoOutsideProgramEvenIfItIsInstalled() {
        assertThatThrownBy(() -> Programs.locate("sh")).hasMessageContaining("whose name ends in IT");
    }
}
