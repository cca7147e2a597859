package dev.pintle.chart.internal.schema;

import com.networknt.schema.Error;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.schema.HelmDialects.MetaSchemas;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.json.JsonReader;
import dev.pintle.gotemplate.internal.json.JsonReader.JsonError;
import dev.pintle.gotemplate.internal.syntax.Source;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Int;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The text of a schema, and the places of the faults in it. */
record SchemaDocument(String file, String text) {
    /** The validator's time grows with the square of the depth, and its JSON library writes nothing deeper. */
    private static final int MAX_LEVELS = 500;

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /** The tree, if the text is JSON and meets the schema of its draft. */
    JsonNode checked(MetaSchemas drafts) {
        JsonNode tree;
        try {
            tree = treeOf(JsonReader.read(text));
        } catch (JsonError e) {
            throw new Failure(syntaxFault(e), new Source(file, text).position(e.offset()), e);
        }
        requireShallow(tree, 1);
        if (!PlainSchema.isPlain(tree)) {
            requireDraft(tree, drafts);
        }
        return tree;
    }

    void requireDraft(JsonNode tree, MetaSchemas drafts) {
        MetaSchemas.Draft draft = drafts.named(tree.path("$schema").asString(HelmDialects.LATEST));
        List<Error> faults = CheckedExecution.validate(draft.schema(), tree, true);
        if (!faults.isEmpty()) {
            throw new Failure(
                    "\"file:///values.schema.json#\" is not valid against metaschema: jsonschema validation failed with '"
                            + GoString.trimSuffix(draft.id(), "#") + "#'"
                            + ViolationTree.of(faults, null).stream()
                                    .map(line -> "\n" + line.message())
                                    .collect(Collectors.joining()),
                    positionOf(faults.get(0)));
        }
    }

    private void requireShallow(JsonNode node, int level) {
        // Each part of a schema becomes a validator, with its location.
        Memory.tally(Memory.PER_MAP);
        if (level > MAX_LEVELS && node.isContainer()) {
            throw new Failure(
                    "the schema is nested deeper than the limit of " + MAX_LEVELS + " levels", positionOf(""));
        }
        node.forEach(child -> requireShallow(child, level + 1));
    }

    /** Helm reads a schema as a stream, and so words these faults differently from {@code fromJson}. */
    private String syntaxFault(JsonError error) {
        if (error.offset() >= text.length()) {
            return text.isBlank() ? "EOF" : "unexpected EOF";
        }
        return error.getMessage().endsWith("after top-level value")
                ? "invalid character after top-level value"
                : error.getMessage();
    }

    /** JSON is nearly always YAML too, and that reader keeps positions. */
    private Position positionOf(Error fault) {
        try {
            Position origin = ViolationMessages.origin(
                    fault, Yaml.read(text.replace("\\/", "//").replace("\\u", "_u"), file, 0));
            return origin == null ? positionOf("") : origin;
        } catch (YamlError e) {
            return positionOf("");
        }
    }

    /** Where a string that ends in these words first stands, or else the start. */
    Position positionOf(String words) {
        return new Source(file, text).position(words.isEmpty() ? 0 : Math.max(0, text.indexOf(words + "\"")));
    }

    /** Words a failure of the library, which wraps our own and names a bad reference only in its message. */
    Failure unusable(RuntimeException error) {
        Throwable reason = error;
        while (!(reason instanceof Failure || reason instanceof GoError) && reason.getCause() != null) {
            reason = reason.getCause();
        }
        if (reason instanceof Failure failure) {
            return failure;
        }
        String message =
                reason instanceof GoError own ? own.getMessage() : GoString.of(String.valueOf(reason.getMessage()));
        Matcher reference = Pattern.compile("Reference (.+) cannot be resolved").matcher(message);
        if (!reference.find()) {
            return new Failure(message, positionOf(""), error);
        }
        String pointer = GoString.trimPrefix(reference.group(1), "#");
        return new Failure(
                pointer.startsWith("/")
                        ? "json-pointer in \"file:///values.schema.json#" + pointer + "\" not found"
                        : message,
                positionOf(reference.group(1)),
                error);
    }

    /** A Go value as the validator library takes it. */
    static JsonNode treeOf(@Nullable Object value) {
        Memory.tally(
                Memory.PER_MAP + (value instanceof String text && !GoString.isAscii(text) ? 2L * text.length() : 0));
        if (value instanceof Dict dict) {
            ObjectNode object = NODES.objectNode();
            dict.entries()
                    .forEach(entry -> object.set(
                            GoString.text(entry.getKey()),
                            treeOf(entry.getValue().value())));
            return object;
        } else if (value instanceof Slice slice) {
            ArrayNode array = NODES.arrayNode(slice.size());
            slice.items().forEach(item -> array.add(treeOf(item)));
            return array;
        } else if (value instanceof Int integer) {
            return NODES.numberNode(integer.value());
        } else if (value instanceof Double real) {
            return number(real);
        } else if (value instanceof Boolean bool) {
            return NODES.booleanNode(bool);
        }
        return value == null ? NODES.nullNode() : NODES.stringNode(GoString.text(Fmt.value(value)));
    }

    /** A whole number is an integer, however it was written. */
    private static JsonNode number(double real) {
        if (real != Math.rint(real) || Double.isInfinite(real)) {
            return NODES.numberNode(real);
        }
        return Math.abs(real) < 0x1p63
                ? NODES.numberNode((long) real)
                : NODES.numberNode(Floats.shortest(real).toBigInteger());
    }
}
