package dev.pintle.testbed.twins;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MasksTest {
    @Test
    void groupsAreSortedAndAgesHidden() {
        String service = "==> v1/Service\nNAME   AGE\nweb    1m5s\n\n";
        String pod = "==> v1/Pod(related)\nNAME   READY   AGE\nweb    1/1     9s\n\n";
        assertThat(Masks.resourceTables("RESOURCES:\n" + service + pod + "\nNOTES:\nwait  5s\n"))
                .isEqualTo("RESOURCES:\n" + pod.replace("9s", "<age>") + service.replace("1m5s", "<age>")
                        + "\nNOTES:\nwait  5s\n");
    }

    @Test
    void aTimeKeepsItsZoneAndTheZeroTimeStays() {
        assertThat(Masks.timesAndIds("2026-01-02T03:04:05.678Z 2026-01-02T03:04:05+01:00 0001-01-01T00:00:00Z"))
                .isEqualTo("<RFC 3339>Z <RFC 3339>+01:00 0001-01-01T00:00:00Z");
    }
}
