package dev.pintle.chart;

import java.io.IOException;
import java.net.URI;

/** Gets the documents that a {@code values.schema.json} refers to and that its chart does not have. It is called on a thread of the render's own. */
@FunctionalInterface
public interface SchemaFetcher {
    /** Fetches nothing, so that a schema which refers to a document outside its chart is an error. */
    SchemaFetcher NONE = uri -> {
        throw new IOException("it is not a file of the chart, and the render request has no schema fetcher");
    };

    /** The URI comes from the chart, so trust it no further than the chart. */
    byte[] fetch(URI uri) throws IOException;
}
