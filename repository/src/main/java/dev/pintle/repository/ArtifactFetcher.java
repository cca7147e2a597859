package dev.pintle.repository;

import dev.pintle.repository.internal.oci.ChartManifest;
import dev.pintle.repository.internal.oci.Reference;
import dev.pintle.repository.internal.oci.RemoteRepository;
import dev.pintle.repository.internal.oci.VersionTags;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Downloads an archive that is not a chart, from the web or from a registry. */
record ArtifactFetcher(RepositoryContext context, Access access) {
    static final int MAX_MEBIBYTES = 512;

    Artifact fetch(String url, String version) {
        return url.startsWith(Reference.SCHEME) ? pull(Reference.parse(url), version) : download(url);
    }

    private Artifact download(String url) {
        RemoteFile file = RemoteFile.of(context, Repository.unnamed(url, access), url);
        byte[] content = file.read(call -> call.download(file.name(), MAX_MEBIBYTES));
        return new Artifact(file.name(), content, provenanceOf(file));
    }

    /** Servers report a missing file in many ways. Whoever needs the signature fails for the lack of it. */
    private static byte @Nullable [] provenanceOf(RemoteFile file) {
        try {
            return file.withEnding(Artifact.PROVENANCE).read(call -> call.download("", 1));
        } catch (OperationFailure e) {
            return null;
        }
    }

    private Artifact pull(Reference given, String version) {
        if (!given.tag().isEmpty() && !version.isEmpty() && !given.version().equals(version)) {
            throw new OperationFailure("reference and version mismatch: " + version + " is not " + given.version());
        }
        RemoteRepository repository = new RemoteRepository(context.registry(given.host(), access), given, false);
        ChartManifest manifest = given.tag().isEmpty() && given.digest().isEmpty()
                ? new VersionTags(repository).resolve(given, version).manifest()
                : repository.manifest(given.digest().isEmpty() ? given.tag() : given.digest());
        Map<String, String> layers = manifest.layersByTitle();
        String name = given.repository().substring(given.repository().lastIndexOf('/') + 1);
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
