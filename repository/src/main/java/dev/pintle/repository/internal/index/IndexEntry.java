package dev.pintle.repository.internal.index;

import dev.pintle.chart.internal.load.Metadata;
import dev.pintle.gotemplate.internal.text.GoString;

/**
 * What choosing, searching and fetching need of one chart version. Absent text is empty.
 *
 * @param keywords with spaces between them
 * @param url the first, which is the only one that Helm uses
 */
public record IndexEntry(
        String name,
        String version,
        String appVersion,
        String description,
        String keywords,
        String digest,
        String url) {
    static IndexEntry of(IndexRow listing) {
        Metadata chart = listing.metadata();
        return new IndexEntry(
                GoString.text(chart.name()),
                chart.version(),
                GoString.text(chart.appVersion()),
                GoString.text(chart.description()),
                GoString.text(String.join(" ", chart.keywords())),
                GoString.text(listing.fields().string("digest")),
                GoString.text(
                        listing.fields().strings("urls").stream().findFirst().orElse("")));
    }
}
