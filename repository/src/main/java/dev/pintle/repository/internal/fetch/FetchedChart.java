package dev.pintle.repository.internal.fetch;

import dev.pintle.chart.ChartArchive;
import dev.pintle.chart.ChartException;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.repository.internal.pgp.ProvenanceVerifier;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A chart's archive that has passed its checks.
 *
 * @param provenanceFailure why there is no provenance file though one was asked for, or empty
 * @param signature null unless a keyring has verified it
 */
@SuppressWarnings("ArrayRecordComponent") // It is never changed or compared.
public record FetchedChart(
        ChartArchive archive,
        String fileName,
        byte @Nullable [] provenance,
        String provenanceFailure,
        ProvenanceVerifier.@Nullable Signature signature) {
    /** The server chooses the name, so one that could be anything but an archive's gives way to the chart's own. */
    public static FetchedChart of(ChartArchive archive, String fileName) {
        boolean isSafe = fileName.matches("[^._/\\\\:\\p{Cntrl}][^/\\\\:\\p{Cntrl}]*\\.(tgz|tar\\.gz)");
        return new FetchedChart(archive, isSafe ? fileName : archive.fileName(), null, "", null);
    }

    /** Reads downloaded bytes as an archive. The source is what errors call them. */
    static ChartArchive archiveOf(String source, byte[] bytes) {
        try {
            return ChartArchive.read(source, new ByteArrayInputStream(bytes));
        } catch (ChartException | IOException e) {
            boolean isPage = GoString.of(Arrays.copyOf(bytes, 64)).strip().startsWith("<");
            throw new OperationFailure(
                    e.getMessage() + (isPage ? "\nThe server sent a web page, such as a login or an error page" : ""),
                    e);
        }
    }

    /**
     * Fetches and verifies the provenance file, as far as the checks ask for that.
     *
     * @param signedName the archive's name in that file
     */
    FetchedChart withProvenance(ChartQuery.Checks checks, String signedName, String source, Supplier<byte[]> fetch) {
        ProvenanceVerifier keyring = checks.keyring();
        if (keyring == null && !checks.wantsProvenance()) {
            return this;
        }
        byte[] file;
        try {
            file = fetch.get();
        } catch (OperationFailure e) {
            if (keyring != null) {
                throw e.during("failed to fetch provenance \"" + source + "\"");
            }
            return new FetchedChart(archive, fileName, null, e.getMessage(), null);
        }
        return new FetchedChart(
                archive,
                fileName,
                file,
                "",
                keyring == null ? null : keyring.verify(signedName, archive.toBytes(), file));
    }
}
