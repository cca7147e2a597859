package dev.pintle.gradle;

import dev.pintle.builds.Registries;
import dev.pintle.builds.ReleaseOptions;
import dev.pintle.builds.TrustedSigners;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.FileSystemLocation;
import org.gradle.api.provider.Provider;
import org.jspecify.annotations.Nullable;

/** Reads the lazy settings of a running task into plain values. */
final class Settings {
    private Settings() {}

    static Registries registries(RegistrySettings task, Secrets secrets) {
        return new Registries(
                new Registries.Target(
                        task.getRegistry().getOrNull(),
                        task.getRegistryType().getOrNull(),
                        task.getServerId().getOrNull()),
                new Registries.Target(
                        task.getSnapshotRegistry().getOrNull(),
                        task.getSnapshotRegistryType().getOrNull(),
                        task.getSnapshotServerId().getOrNull()),
                secrets.logins(task.getHostServerIds().get()),
                task.getPlainHttp().get(),
                pathOrNull(task.getCaFile()));
    }

    static TrustedSigners signers(TrustSettings task) {
        return new TrustedSigners(
                pathOrNull(task.getPgpKeyring()),
                pathOrNull(task.getCosignPublicKey()),
                task.getCertificateIdentity().getOrNull(),
                task.getCertificateIdentityRegexp().getOrNull(),
                task.getCertificateOidcIssuer().getOrNull(),
                pathOrNull(task.getTrustedRoot()));
    }

    static ReleaseOptions release(ReleaseSettings release, ClusterSettings cluster) {
        return new ReleaseOptions(
                release.getReleaseName().getOrNull(),
                release.getNamespace().getOrNull(),
                pathOrNull(cluster.getKubeconfig()),
                cluster.getKubeContext().getOrNull());
    }

    static Optional<Instant> archiveTime(ChartSettings task) {
        return Optional.ofNullable(task.getOutputTimestamp().getOrNull())
                .map(time -> time.truncatedTo(ChronoUnit.SECONDS));
    }

    static Path path(Provider<? extends FileSystemLocation> file) {
        return file.get().getAsFile().toPath();
    }

    static @Nullable Path pathOrNull(Provider<? extends FileSystemLocation> file) {
        return file.isPresent() ? path(file) : null;
    }

    static List<Path> paths(FileCollection files) {
        return files.getFiles().stream().map(File::toPath).toList();
    }

    static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String digest(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
