package dev.pintle.chart.internal.schema;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.path.PathType;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.chart.internal.schema.HelmDialects.MetaSchemas;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.SlashPaths;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;

/** A schema that the validator library has accepted, set up to judge as Helm's does. */
final class CompiledSchema {
    /** Stands for the chart's folder. The library needs a host name to resolve references against it. */
    private static final String ROOT = "file://localhost/";

    private static final String BASE = ROOT + "values.schema.json";

    static final MetaSchemas DRAFTS = new MetaSchemas(() -> registry(uri -> "{}"));

    private final SchemaDocument document;
    private final Schema schema;
    private final boolean selfContained;

    CompiledSchema(SchemaDocument document, ValuesSchema.Files files, ValuesSchema.Fetcher fetcher, Warnings warnings) {
        this.document = document;
        try {
            JsonNode tree = document.checked(DRAFTS);
            this.schema = registry(uri -> referenced(uri, document, files, fetcher, warnings))
                    .getSchema(SchemaLocation.of(BASE), tree);
            this.selfContained = Stream.of("$ref", "$dynamicRef", "$recursiveRef")
                    .flatMap(keyword -> tree.findValues(keyword).stream())
                    .allMatch(reference -> reference.asString("").startsWith("#"));
            schema.initializeValidators();
        } catch (SchemaException | GoError | IllegalArgumentException e) {
            throw document.unusable(e);
        }
    }

    private static SchemaRegistry registry(UnaryOperator<String> documents) {
        SchemaRegistryConfig config = SchemaRegistryConfig.builder()
                .pathType(PathType.JSON_POINTER)
                .locale(Locale.ENGLISH)
                .schemaIdValidator((id, root, location, resolved, context) -> true)
                .regularExpressionFactory(pattern -> {
                    Regexp regexp = Regexp.compile(GoString.of(pattern));
                    Memory.keep((double) regexp.size() * Regexp.BYTES_PER_UNIT);
                    return text -> regexp.isFoundIn(GoString.of(text));
                })
                .build();
        return SchemaRegistry.builder()
                .defaultDialectId(HelmDialects.LATEST)
                .dialectRegistry(HelmDialects::find)
                .schemaRegistryConfig(config)
                .schemaLoader(new DocumentLoader(documents))
                .build();
    }

    private static String referenced(
            String uri, SchemaDocument own, ValuesSchema.Files files, ValuesSchema.Fetcher fetcher, Warnings warnings) {
        if (uri.equals(BASE)) {
            return own.text();
        } else if (uri.startsWith("urn:")) {
            warnings.warn(
                    "unresolved URN reference " + GoString.of(uri) + " in a schema accepts any value",
                    own.positionOf(GoString.of(uri)));
            return "{}";
        }
        String target = uri.replace(ROOT, "file:///");
        String shown = GoString.of(target.replaceFirst("//[^/@]*@", "//"));
        try {
            URI address = URI.create(target);
            Optional<String> inChart = target.startsWith("file:///")
                    ? files.read(GoString.of(address.getPath().substring(1)))
                    : Optional.empty();
            SchemaDocument fetched = new SchemaDocument(
                    shown, inChart.isPresent() ? inChart.get() : GoString.of(fetcher.fetch(address)));
            fetched.checked(DRAFTS);
            return fetched.text();
        } catch (IOException e) {
            throw new Failure(
                    "failing loading \"" + shown + "\": " + GoString.of(String.valueOf(e.getMessage())),
                    own.positionOf(SlashPaths.base(shown)),
                    e);
        }
    }

    boolean isSelfContained() {
        return selfContained;
    }

    List<ValuesSchema.Violation> check(Dict values) {
        try {
            return ViolationTree.of(CheckedExecution.validate(schema, SchemaDocument.treeOf(values), false), values);
        } catch (StreamConstraintsException e) {
            throw new Failure(
                    "a value that the schema refuses is nested too deeply to show", document.positionOf(""), e);
        } catch (SchemaException | GoError | IllegalArgumentException e) {
            throw document.unusable(e);
        }
    }
}
