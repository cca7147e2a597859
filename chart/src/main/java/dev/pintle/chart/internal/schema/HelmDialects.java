package dev.pintle.chart.internal.schema;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.DefaultDialectRegistry;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.keyword.AnnotationKeyword;
import com.networknt.schema.keyword.KeywordType;
import dev.pintle.gotemplate.internal.budget.TextCache;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The drafts of JSON Schema, under every spelling of {@code $schema} that Helm takes. */
final class HelmDialects {
    static final String LATEST = "https://json-schema.org/draft/2020-12/schema";

    /** The library gives these a meaning that Helm does not. */
    private static final List<String> UNENFORCED =
            List.of("notAllowed", "discriminator", "contentEncoding", "contentMediaType");

    private static final Pattern DRAFT =
            Pattern.compile("https?://json-schema\\.org/(draft-0[467]/|draft/2019-09/|draft/2020-12/)?schema#?");

    private HelmDialects() {}

    static boolean namesADraft(String id) {
        return DRAFT.matcher(id).matches();
    }

    static Dialect find(String id, SchemaRegistry registry) {
        return switch (id.replaceFirst("^https?://|#$", "").replaceFirst("#$", "")) {
            case "json-schema.org/schema", "json-schema.org/draft/2020-12/schema" ->
                adjusted(Dialects.getDraft202012());
            case "json-schema.org/draft/2019-09/schema" -> adjusted(Dialects.getDraft201909());
            case "json-schema.org/draft-07/schema" -> adjusted(Dialects.getDraft7());
            case "json-schema.org/draft-06/schema" -> adjusted(Dialects.getDraft6());
            case "json-schema.org/draft-04/schema" -> adjusted(Dialects.getDraft4());
            default -> new DefaultDialectRegistry().getDialect(id, registry);
        };
    }

    private static Dialect adjusted(Dialect standard) {
        return Dialect.builder(standard)
                // Otherwise the library logs each one.
                .unknownKeywordFactory((name, context) -> new AnnotationKeyword(name))
                .keywords(keywords -> {
                    UNENFORCED.forEach(keywords::remove);
                    keywords.put("id", new AnnotationKeyword("id"));
                })
                .keyword(KeywordType.DEPENDENCIES)
                .formats(HelmFormats::adjust)
                .build();
    }

    /** The metaschema of each draft. Compiling one takes longer than most renders, so they are kept. Thread-safe. */
    static final class MetaSchemas {
        record Draft(String id, Schema schema) {}

        /** Room for every draft in every spelling. */
        private final TextCache<Draft> compiled = new TextCache<>(16 << 10);

        private final Supplier<SchemaRegistry> registries;

        MetaSchemas(Supplier<SchemaRegistry> registries) {
            this.registries = registries;
        }

        /** The draft that a value of {@code $schema} names. */
        Draft named(String name) {
            return compiled.get(name, this::compile);
        }

        /** A registry remembers every name that it is asked for, so none is kept. */
        private Draft compile(String name) {
            SchemaRegistry registry = registries.get();
            String id = registry.getDialect(name).getId();
            return new Draft(id, registry.getSchema(SchemaLocation.of(id)));
        }
    }
}
