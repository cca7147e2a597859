package dev.pintle.testing.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.testbed.Workspace;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileStampsTest {
    @AutoClose
    private final Workspace files = new Workspace();

    @ParameterizedTest
    @CsvSource({
        "shop/templates/new.yaml, true",
        "shop/files/app.conf, true",
        "shop/charts/db/values.yaml, true",
        "prod.yaml, true",
        "shop/all.yaml, false",
        "shop/report.json, false",
        "shop/made/templates/__snapshot__/a.yaml_0.snap, false"
    })
    void whatARunWritesItselfStartsNoOther(String saved, boolean isSource) {
        files.write("shop/all.yaml", "a");
        files.write("shop/report.json", "a");
        Set<Path> watched = Set.of(files.path("shop"), files.path("prod.yaml"));
        FileStamps before = FileStamps.of(watched);
        files.write(saved, "longer");
        assertThat(before.hasSourceChangedIn(FileStamps.of(watched))).isEqualTo(isSource);
    }
}
