package dev.pintle.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintle.chart.internal.load.ChartFile;
import dev.pintle.chart.internal.pack.ArchiveWriter;
import dev.pintle.testbed.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartArchiveTest {
    private static final ChartFile METADATA = file("Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}");

    @AutoClose
    private final Scratch folder = new Scratch();

    @ParameterizedTest
    @ValueSource(strings = {"../../outside", "a/../../../outside", "/outside", "a\\..\\..\\..\\outside"})
    void anEntryNeverLeadsOutOfTheFolder(String name) {
        assertThatThrownBy(() ->
                        read(METADATA, file(name, "x")).unpackIn(folder.path().resolve("a/b")))
                .isInstanceOf(ChartException.class);
        assertThat(folder.path()).isEmptyDirectory();
    }

    @Test
    void theGzipExtraFieldIsOneSubfieldOfTheLengthThatItGives() {
        ByteBuffer header =
                ByteBuffer.wrap(ChartArchive.of(TestCharts.of()).toBytes()).order(ByteOrder.LITTLE_ENDIAN);
        assertThat(header.get(3) & 4).as("the flag for an extra field").isNotZero();
        assertThat(header.getShort(14) + 4).isEqualTo(header.getShort(10));
    }

    @Test
    void anArchiveThatCannotBeUnpackedWholeLeavesNothing() {
        assertThatThrownBy(() -> read(METADATA, file("both", "x"), file("both/file", "x"))
                        .unpackIn(folder.path()))
                .hasMessageContaining("not a directory");
        assertThat(folder.path()).isEmptyDirectory();
    }

    @Property(seed = "1", tries = 50)
    void anyFileSurvivesPackingAndUnpacking(
            @ForAll @AlphaChars @StringLength(min = 1, max = 200) String name, @ForAll byte[] content)
            throws IOException {
        try (Scratch scratch = new Scratch()) {
            scratch.write("in/Chart.yaml", METADATA.content());
            scratch.write("in/files/é" + name, content);
            Path out = ChartArchive.read(
                            ChartArchive.of(Chart.load(scratch.path().resolve("in")))
                                    .saveIn(scratch.path()))
                    .unpackIn(scratch.path());
            assertThat(out.resolve("files/é" + name)).hasBinaryContent(content);
        }
    }

    private static ChartFile file(String name, String content) {
        return new ChartFile(name, content, Instant.EPOCH);
    }

    private static ChartArchive read(ChartFile... files) throws IOException {
        return ChartArchive.read("c.tgz", new ByteArrayInputStream(ArchiveWriter.write("c", List.of(files))));
    }
}
