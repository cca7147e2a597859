package dev.pintle.repository.internal.fetch;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** Chart archives by their digests, where Helm keeps them. A cache that cannot be used costs only time. */
public record ContentCache(Path folder, Consumer<String> warnings) {
    /** The cached archive, if it has that digest. Helm files a download under the promised digest without checking it. */
    public Optional<byte[]> find(String digest) {
        try {
            return Optional.of(Files.readAllBytes(file(digest)))
                    .filter(bytes -> Sha256.of(bytes).equals(digest));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public void keep(byte[] archive) {
        Path file = file(Sha256.of(archive));
        try {
            AtomicFiles.makeFolder(AtomicFiles.folderOf(file));
            AtomicFiles.write(file, archive);
        } catch (Failure e) {
            warnings.accept("the chart is not cached: " + GoString.text(e.getMessage()));
        }
    }

    private Path file(String digest) {
        return folder.resolve(digest.substring(0, 2)).resolve(digest + ".chart");
    }
}
