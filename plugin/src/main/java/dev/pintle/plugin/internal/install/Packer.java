package dev.pintle.plugin.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.plugin.internal.manifest.Installed;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.support.internal.concurrent.Interruption;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Packs a plugin's folder, below the plugin's name. The bytes depend on names, contents and executable bits alone. */
public final class Packer {
    private Packer() {}

    /** Leaves out {@code .git}, which may hold a login, and an earlier archive of this version. */
    public static Artifact pack(Installed plugin) {
        String fileName = PluginArchiveStore.archiveName(plugin);
        Set<String> skipped = Set.of(".git", fileName, fileName + ".prov");
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(packed, 8192), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setAddPaxHeadersForNonAsciiNames(true);
            Path root = plugin.folder().toRealPath();
            add(root, plugin.name(), root, skipped, tar);
        } catch (IOException e) {
            Interruption.check();
            throw Failure.reading(plugin.folder(), e);
        }
        return new Artifact(fileName, packed.toByteArray(), null);
    }

    private static void add(Path path, String name, Path root, Set<String> skipped, TarArchiveOutputStream tar)
            throws IOException {
        Interruption.check();
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            put(name + "/", true, new byte[0], tar);
            for (Path child : Folders.children(path)) {
                if (!skipped.contains(String.valueOf(child.getFileName()))) {
                    add(child, name + "/" + child.getFileName(), root, skipped, tar);
                }
            }
        } else if (Files.isRegularFile(path) && path.toRealPath().startsWith(root)) {
            // Nobody can install an archive with a link in it, so the link's file takes its place.
            put(name, Files.isExecutable(path), Files.readAllBytes(path), tar);
        } else {
            throw new OperationFailure(
                    "cannot pack " + path + ": it must be a file, a folder, or a link to a file of the plugin");
        }
    }

    private static void put(String name, boolean isExecutable, byte[] content, TarArchiveOutputStream tar)
            throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setMode(isExecutable ? 0b111_101_101 : 0b110_100_100);
        entry.setSize(content.length);
        entry.setLastModifiedTime(FileTime.fromMillis(0));
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
    }
}
