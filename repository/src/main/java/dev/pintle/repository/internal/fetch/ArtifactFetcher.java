package dev.pintle.repository.internal.fetch;

import dev.pintle.repository.internal.config.RegistryLogins;
import dev.pintle.repository.internal.oci.ChartManifest;
import dev.pintle.repository.internal.oci.OciReference;
import dev.pintle.repository.internal.oci.OciRepository;
import dev.pintle.repository.internal.oci.VersionTags;
import dev.pintle.repository.internal.web.Downloader;
import dev.pintle.repository.internal.web.RemoteFile;
import dev.pintle.repository.internal.web.ServerAccess;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Downloads an archive that is not a chart, such as a plugin's, from the web or from a registry. */
public record ArtifactFetcher(Downloader downloader, RegistryLogins logins) {

    /**
     * At {@code oci://host/path/NAME} the archive is the layer titled {@code NAME-VERSION.tgz}.
     *
     * @param version a version or a range, which chooses the tag of a reference that has none; empty for the newest
     */
    public Artifact fetch(String url, String version, ServerAccess access) {
        return url.startsWith(OciReference.SCHEME)
                ? pull(OciReference.parse(url), version, access)
                : download(downloader.file(url, access));
    }

    private Artifact download(RemoteFile file) {
        byte[] content = downloader.read(file, call -> call.download(file.name(), Artifact.MAX_MEBIBYTES));
        return new Artifact(file.name(), content, provenanceOf(file));
    }

    /** The provenance file, or null after any failure, since servers report a missing file in many ways. */
    private byte @Nullable [] provenanceOf(RemoteFile file) {
        try {
            return downloader.read(file.withEnding(Artifact.PROVENANCE), call -> call.download("", 1));
        } catch (OperationFailure e) {
            return null;
        }
    }

    private Artifact pull(OciReference given, String version, ServerAccess access) {
        if (!given.tag().isEmpty() && !version.isEmpty() && !given.version().equals(version)) {
            throw new OperationFailure("reference and version mismatch: " + version + " is not " + given.version());
        }
        OciRepository repository = new OciRepository(logins.connect(given.host(), access), given, false);
        ChartManifest manifest = given.tag().isEmpty() && given.digest().isEmpty()
                ? new VersionTags(repository).resolve(given, version).manifest()
                : repository.manifest(given.digest().isEmpty() ? given.tag() : given.digest());
        Map<String, String> layers = manifest.layersByTitle();
        String name = given.name();
        Map.Entry<String, String> archive = layers.entrySet().stream()
                .filter(layer ->
                        layer.getKey().startsWith(name + "-") && layer.getKey().endsWith(".tgz"))
                .findFirst()
                .orElseThrow(() -> new OperationFailure(
                        "required layer matching pattern " + name + "-VERSION.tgz not found in manifest"));
        String provenance = layers.get(archive.getKey() + Artifact.PROVENANCE);
        return new Artifact(
                archive.getKey(),
                repository.blob(archive.getValue()),
                provenance == null ? null : repository.blob(provenance));
    }
}
