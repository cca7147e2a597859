package dev.pintle.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintle.testbed.loopback.Background;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An install from a folder or an archive is whole, or leaves nothing. */
class PluginInstallerTest extends WithAPluginSource {
    @Test
    void aFolderIsLinkedAndOutlivesItsPlugin() {
        install(PluginSource.of("src"));
        assertThat(folder.resolve("src")).isSymbolicLink();
        assertThat(outputOf("old")).isEqualTo("ran\n");

        uninstall("old");
        assertThat(files()).isEmpty();
        assertThat(work.path("src/bin/run")).exists();
    }

    @Test
    void aFailedInstallLeavesNothing() {
        packUnsigned();
        work.set("CODE", "1");
        assertRefused(PluginSource.of("src"), "install hook");
        assertRefused(unverified(ARCHIVE), "install hook");
        work.set("CODE", "0");
        assertRefused(PluginSource.of(ARCHIVE), "no keyring was given");
        work.write("bad/plugin.yaml", "{name: a b}");
        assertRefused(PluginSource.of("bad"), "invalid plugin name");
        install(PluginSource.of("src"));
        assertRefused(unverified(ARCHIVE), "already exists");
    }

    @Test
    void anInterruptLeavesNothing() throws InterruptedException {
        work.write("src/plugin.yaml", "{name: old, version: 1.0.0, hooks: {install: 'touch started; exec sleep 60'}}");
        packUnsigned();
        AtomicReference<Throwable> failure = new AtomicReference<>();
        Thread install = new Thread(() -> failure.set(catchThrowable(() -> install(unverified(ARCHIVE)))));
        install.start();
        Background.await("the hook", () -> Files.exists(work.path("started")));
        assertThat(files()).contains("old");

        install.interrupt();
        install.join();
        assertThat(failure.get()).isInstanceOf(CancellationException.class);
        assertThat(files()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"src", ARCHIVE})
    void aKilledInstallIsUndoneAndCanBeRepeated(String location) throws IOException, InterruptedException {
        packUnsigned();
        assertAKilledInstallIsUndoneAndCanBeRepeated(location);
    }

    @Test
    void anArchiveCannotReachOutsideOrFillTheDisk() throws IOException {
        TarArchiveEntry link = new TarArchiveEntry("old/link", TarConstants.LF_SYMLINK);
        link.setLinkName("../..");
        TarArchiveEntry huge = new TarArchiveEntry("old/huge");
        huge.setSize(2L << 30);
        for (Map.Entry<TarArchiveEntry, String> bad : List.of(
                Map.entry(link, "is a link"),
                Map.entry(huge, "more than 1 GiB"),
                Map.entry(new TarArchiveEntry("old/../../escaped"), "outside"),
                Map.entry(new TarArchiveEntry(folder + "/escaped", true), "outside"))) {
            byte[] header = new byte[1024];
            bad.getKey().writeEntryHeader(header);
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(work.path(ARCHIVE)))) {
                out.write(header);
            }
            assertRefused(unverified(ARCHIVE), bad.getValue());
        }
    }
}
