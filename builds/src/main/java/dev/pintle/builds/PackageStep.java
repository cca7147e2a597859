package dev.pintle.builds;

import dev.pintle.chart.Chart;
import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.library.Pintle;
import dev.pintle.repository.Keyring;
import dev.pintle.repository.SigningKey;
import dev.pintle.repository.internal.fetch.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes each chart as NAME-VERSION.tgz into the folder, and signs it if there is a key.
 *
 * @param time that of every file, so that the same sources give the same bytes
 * @param pgpKey a part of the name or address on the key, or its fingerprint
 * @param passphrase is asked only if the key has one
 */
public record PackageStep(
        Path folder,
        Optional<Instant> time,
        @Nullable String pgpKey,
        @Nullable Path pgpSecretKeyring,
        Supplier<Optional<String>> passphrase)
        implements ChartStep {
    private static final String PASSPHRASE = "PINTLE_PGP_PASSPHRASE";

    /** One chart may be listed twice, for two releases, as long as both get the same package. */
    @Override
    public List<BuildChart> select(List<BuildChart> all) {
        Map<String, ChartSource> byArchive = new HashMap<>();
        for (BuildChart chart : all) {
            ChartSource first = byArchive.computeIfAbsent(chart.archiveName(), name -> chart.source);
            if (!first.folder().equals(chart.source.folder())) {
                throw new BuildException(first.folder() + " and " + chart.source.folder()
                        + " would both be packaged as " + chart.archiveName() + ": give each chart its own name");
            } else if (!first.chartValues().equals(chart.source.chartValues())) {
                throw new BuildException(
                        first.folder() + " is listed twice with different chartValues, but has one package:"
                                + " use set for the values of one release");
            }
        }
        return all;
    }

    @Override
    public void run(Pintle pintle, BuildChart chart) throws IOException {
        Chart loaded = chart.load(pintle);
        ChartArchive archive =
                time.map(fixed -> ChartArchive.of(loaded, fixed)).orElseGet(() -> ChartArchive.of(loaded));
        Optional<SigningKey> key = signingKey(chart);
        // A provenance file of an earlier build would be published with a chart that it does not cover.
        AtomicFiles.delete(Artifact.provenanceOf(folder.resolve(archive.fileName())));
        Path file = key.map(signer -> signer.signAndSave(archive, folder)).orElseGet(() -> archive.saveIn(folder));
        if (time.isPresent()) {
            // A push puts the file's time into the manifest, and so into its digest.
            Files.setLastModifiedTime(file, FileTime.from(time.get()));
        }
        chart.log.info((key.isPresent() ? "Packaged and signed " : "Packaged ") + file);
    }

    private Optional<SigningKey> signingKey(BuildChart chart) {
        if (pgpKey == null && pgpSecretKeyring == null) {
            return Optional.empty();
        } else if (pgpKey == null || pgpSecretKeyring == null) {
            throw new BuildException("signing with PGP needs both pgpKey and pgpSecretKeyring");
        }
        return Optional.of(Keyring.read(pgpSecretKeyring)
                .signingKey(
                        pgpKey,
                        owner -> passphrase
                                .get()
                                .or(() -> Optional.ofNullable(
                                        chart.project.environment().get(PASSPHRASE)))
                                .orElseThrow(() -> new BuildException("the key of " + owner
                                        + " has a passphrase: set pgpServerId, or the variable " + PASSPHRASE))
                                .toCharArray()));
    }
}
