package dev.pintle.builds;

import dev.pintle.builds.internal.ChartUploader;
import dev.pintle.library.Pintle;
import dev.pintle.repository.ChartReference;
import dev.pintle.repository.OciManifest;
import dev.pintle.repository.Repositories;
import dev.pintle.repository.SignedVersionException;
import dev.pintle.repository.internal.Internals;
import dev.pintle.repository.internal.fetch.Artifact;
import dev.pintle.repository.internal.web.Urls;
import dev.pintle.sigstore.Signer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;

/**
 * Publishes each archive in the folder with its provenance file, and signs it with cosign if asked to.
 *
 * @param replaceSigned whether a signed release with other content is replaced. A snapshot always is
 */
public record PushStep(Path folder, Registries registries, boolean replaceSigned, CosignSigning signing)
        implements ChartStep {
    /** The local zone would otherwise change the manifest's digest. */
    @Override
    public void configure(Pintle.Builder builder) {
        builder.clock(Clock.systemUTC());
    }

    @Override
    public void run(Pintle pintle, BuildChart chart) {
        Registries.Destination destination = registries.destinationOf(chart);
        if (chart.keepsOwnVersion()
                && chart.isFromSnapshotBuild()
                && !chart.hasSnapshotVersion()
                && registries.snapshots().url() == null) {
            throw new BuildException("a snapshot build would publish " + chart.archiveName()
                    + " among the releases, and replace any that has this version: set snapshotRegistry");
        }
        Path archive = chart.archiveIn(folder);
        // Before the push, so that a wrong password publishes nothing.
        Optional<Signer> signer = signing.signer(chart);
        if (destination.kind() == Registries.Kind.OCI) {
            OciManifest pushed = push(pintle.repositories(), archive, destination, chart.hasSnapshotVersion());
            chart.log.info("Pushed " + pushed.reference() + " (" + pushed.digest() + ")");
            signer.ifPresent(present -> {
                present.sign(pintle.repositories()
                        .resolve(ChartReference.of(pushed.pinned()).access(destination.access())));
                chart.log.info("Signed " + pushed.pinned());
            });
        } else if (signer.isPresent()) {
            throw new BuildException("cosign signs only in an oci:// registry. For " + Urls.shown(destination.url())
                    + ", sign with pgpKey");
        } else {
            upload(pintle.repositories(), Artifact.read(archive), destination, chart.hasSnapshotVersion());
            chart.log.info("Uploaded " + archive.getFileName() + " to " + Urls.shown(destination.url()));
        }
    }

    private OciManifest push(Repositories repositories, Path archive, Registries.Destination to, boolean isSnapshot) {
        try {
            return repositories.push(archive, to.url(), to.access());
        } catch (SignedVersionException e) {
            if (!replaceSigned && !isSnapshot) {
                throw new BuildException(e.getMessage() + "\nreplaceSigned pushes it anyway");
            }
            return repositories.pushReplacingSigned(archive, to.url(), to.access());
        }
    }

    private void upload(Repositories repositories, Artifact chart, Registries.Destination to, boolean isSnapshot) {
        ChartUploader uploader =
                new ChartUploader(Internals.of(repositories).downloader().web(), Internals.of(to.access()));
        if (!replaceSigned && !isSnapshot && uploader.hasOtherSigned(to.archiveUrl(chart.fileName()), chart)) {
            throw new BuildException(chart.fileName() + " in " + Urls.shown(to.url())
                    + " is signed, and has other content\nreplaceSigned pushes it anyway");
        }
        if (to.kind() == Registries.Kind.CHARTMUSEUM) {
            uploader.toChartMuseum(to.url(), chart, isSnapshot);
        } else {
            uploader.put(to.url(), chart, to.kind() == Registries.Kind.ARTIFACTORY);
        }
    }
}
