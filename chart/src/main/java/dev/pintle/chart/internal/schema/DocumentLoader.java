package dev.pintle.chart.internal.schema;

import com.networknt.schema.AbsoluteIri;
import com.networknt.schema.resource.InputStreamSource;
import com.networknt.schema.resource.SchemaLoader;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Hands the library the documents that references name. Left to itself, it would read any {@code classpath:} or {@code
 * resource:} URI, and any path under json-schema.org, from the class path of the program around Pintle.
 */
final class DocumentLoader extends SchemaLoader {
    private static final Pattern METASCHEMA = Pattern.compile(
            "https?://json-schema\\.org/(draft-0[467]/schema|draft/(2019-09|2020-12)/(schema|meta/[a-z-]+))#?");

    private final UnaryOperator<String> documents;

    /** @param documents gives the text for a URI */
    DocumentLoader(UnaryOperator<String> documents) {
        super(List.of(), List.of());
        this.documents = documents;
    }

    @Override
    public InputStreamSource getSchemaResource(AbsoluteIri iri) {
        return METASCHEMA.matcher(iri.toString()).matches()
                ? super.getSchemaResource(iri)
                : () -> new ByteArrayInputStream(GoString.bytes(documents.apply(iri.toString())));
    }
}
