package dev.pintle.testing.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.testbed.Workspace;
import dev.pintle.testing.internal.yaml.YamlValues;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class SnapshotFileTest {
    @Property(seed = "1", tries = 200)
    void anySnapshotIsReadBack(
            @ForAll @Chars({'a', '1', ':', ' ', '#', '-', '"', '<', '~', '.', '\n'}) @StringLength(max = 6) String test,
            @ForAll @Chars({'a', '1', ':', ' ', '#', '-', '|', '\t', '\r', '\n'}) @StringLength(max = 20)
                    String value) {
        try (Workspace work = new Workspace()) {
            String text = Budget.run(() -> YamlValues.text(value));
            String stored = Budget.run(() -> {
                SnapshotFile file = new SnapshotFile(work.path("a.snap"), "a.snap", false);
                TestSnapshots taken = file.forTest(test);
                taken.take(text);
                file.record(test, taken, true);
                file.save();
                return new SnapshotFile(work.path("a.snap"), "a.snap", false)
                        .forTest(test)
                        .take("absent");
            });
            assertThat(stored).isEqualTo(text);
        }
    }
}
