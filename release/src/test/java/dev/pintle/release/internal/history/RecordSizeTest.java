package dev.pintle.release.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.release.internal.storage.RecordFormat;
import dev.pintle.release.internal.storage.StoredIntegers;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecordSizeTest {
    @Test
    void aRecordThatFitsInHelmGivesUpItsNoteOfTheIntegers() {
        Random random = new Random(1);
        byte[] filler = new byte[680_000];
        random.nextBytes(filler);
        JsonValue record = JsonValue.EMPTY
                .with("name", "r")
                .with("manifest", Base64.getEncoder().encodeToString(filler))
                .with("config", Map.of("ids", random.longs(6000).boxed().toList()));
        List<String> warnings = new ArrayList<>();

        Revision fitted =
                RecordSize.fitted(new Revision(StoredIntegers.notedIn(record), Map.of(), null), warnings::add);

        assertThat(RecordFormat.normalise(fitted.record()).fields())
                .containsKey("config")
                .doesNotContainKey(RecordFormat.INTEGERS);
        assertThat(warnings).singleElement().asString().contains("as floats");
    }
}
