package dev.pintle.chart.internal.schema;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.path.PathType;
import com.networknt.schema.resource.InputStreamSource;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.json.JsonError;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A schema that the validator library has accepted, set up to judge as Helm's does. */
final class CompiledSchema {
    /** Helm's base for references, so a relative one does not lead into the chart. */
    private static final String BASE = "file:///values.schema.json";

    private final Schema schema;
    private final boolean selfContained;

    private CompiledSchema(Schema schema, boolean selfContained) {
        this.schema = schema;
        this.selfContained = selfContained;
    }

    static CompiledSchema compile(String file, String text, ValuesSchema.Fetcher fetcher, Warnings warnings) {
        JsonNode document = parse(file, text);
        SchemaRegistry registry = registry(fetcher, warnings);
        try {
            Dialect dialect = registry.getDialect(document.path("$schema").asString(HelmDialects.LATEST));
            List<Error> faults = registry.getSchema(SchemaLocation.of(dialect.getId()))
                    .validate(
                            document,
                            context -> context.executionConfig(config -> config.formatAssertionsEnabled(true)));
            if (!faults.isEmpty()) {
                throw new Failure(
                        Quoting.quote(BASE + "#") + " is not valid against metaschema: " + Wording.of(faults.get(0)));
            }
            Schema schema = registry.getSchema(SchemaLocation.of(BASE), document);
            schema.initializeValidators();
            boolean selfContained = document.findValues("$ref").stream()
                    .allMatch(reference -> reference.asString("").startsWith("#"));
            return new CompiledSchema(schema, selfContained);
        } catch (SchemaException | GoError | IllegalArgumentException e) {
            throw unusable(e);
        }
    }

    private static JsonNode parse(String file, String text) {
        try {
            return JsonTrees.of(JsonReader.read(text));
        } catch (JsonError e) {
            throw new Failure(e.getMessage(), new Source(file, text).position(e.offset()), e);
        }
    }

    private static SchemaRegistry registry(ValuesSchema.Fetcher fetcher, Warnings warnings) {
        SchemaRegistryConfig config = SchemaRegistryConfig.builder()
                .pathType(PathType.JSON_POINTER)
                .locale(Locale.ENGLISH)
                .schemaIdValidator((id, root, location, resolved, context) -> true)
                .regularExpressionFactory(pattern -> {
                    Regexp regexp = Regexp.compile(GoString.of(pattern));
                    return text -> regexp.isFoundIn(GoString.of(text));
                })
                .build();
        return SchemaRegistry.builder()
                .defaultDialectId(HelmDialects.LATEST)
                .dialectRegistry(HelmDialects::find)
                .schemaRegistryConfig(config)
                .resourceLoaders(loaders -> loaders.add(iri -> source(iri.toString(), fetcher, warnings)))
                .build();
    }

    private static InputStreamSource source(String uri, ValuesSchema.Fetcher fetcher, Warnings warnings) {
        if (uri.startsWith("urn:")) {
            warnings.warn("unresolved URN reference " + GoString.of(uri) + " in a schema accepts any value", null);
            return () -> new ByteArrayInputStream(GoString.bytes("{}"));
        }
        return () -> {
            try {
                return new ByteArrayInputStream(fetcher.fetch(URI.create(uri)));
            } catch (IOException e) {
                throw new Failure(
                        GoString.of(
                                "failing loading \"" + uri.replaceFirst("//[^/@]*@", "//") + "\": " + e.getMessage()),
                        null,
                        e);
            }
        };
    }

    boolean isSelfContained() {
        return selfContained;
    }

    List<ValuesSchema.Violation> check(Dict values) {
        try {
            return schema.validate(JsonTrees.of(values)).stream()
                    .map(error -> new ValuesSchema.Violation("- " + Wording.of(error), origin(error, values)))
                    .distinct()
                    .toList();
        } catch (SchemaException | GoError | IllegalArgumentException e) {
            throw unusable(e);
        }
    }

    private static Failure unusable(RuntimeException error) {
        Throwable reason = error;
        while (!(reason instanceof Failure || reason instanceof GoError) && reason.getCause() != null) {
            reason = reason.getCause();
        }
        String message = String.valueOf(reason.getMessage());
        return new Failure(
                reason instanceof Failure || reason instanceof GoError ? message : GoString.of(message), null, error);
    }

    /** The place of the key whose value is at fault. A list's items have none, so they give the list's. */
    private static @Nullable Position origin(Error error, Dict values) {
        List<Object> steps = new ArrayList<>();
        for (int i = 0; i < error.getInstanceLocation().getNameCount(); i++) {
            steps.add(error.getInstanceLocation().getElement(i));
        }
        if ("additionalProperties".equals(error.getKeyword())) {
            steps.add(error.getProperty());
        }
        Object current = values;
        Position origin = null;
        for (Object step : steps) {
            Dict.Entry entry = current instanceof Dict dict ? dict.entry(GoString.of(String.valueOf(step))) : null;
            if (entry != null) {
                current = entry.value();
                origin = entry.origin();
            } else if (current instanceof Slice slice && step instanceof Integer index) {
                current = slice.get(index);
            }
        }
        return origin;
    }
}
