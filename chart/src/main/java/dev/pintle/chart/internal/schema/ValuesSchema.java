package dev.pintle.chart.internal.schema;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A chart's JSON Schema, compiled on first use. Thread-safe. */
public final class ValuesSchema {
    /** One way in which values miss a schema, with the place of the value if a file gave it. */
    public record Violation(String message, @Nullable Position position) {}

    /** Gets a document that a {@code $ref} names. */
    @FunctionalInterface
    public interface Fetcher {
        byte[] fetch(URI uri) throws IOException;
    }

    private final String file;
    private final String text;
    private volatile @Nullable CompiledSchema selfContained;

    public ValuesSchema(String file, String text) {
        this.file = file;
        this.text = text;
    }

    /** Helm ends the lines about values with a line break, but not its words on a broken schema. */
    public static String helmText(List<Violation> violations) {
        String text = violations.stream().map(Violation::message).collect(Collectors.joining("\n"));
        return text.startsWith("- ") ? text + "\n" : text;
    }

    /**
     * A copy that has fetched what it refers to, and will not do so again.
     *
     * @throws Failure if the schema is broken
     */
    public ValuesSchema withReferences(Fetcher fetcher, Warnings warnings) {
        ValuesSchema copy = new ValuesSchema(file, text);
        copy.selfContained = new CompiledSchema(new SchemaDocument(file, text), fetcher, warnings);
        return copy;
    }

    /** A schema that is itself broken is a violation too. */
    public List<Violation> check(Dict values, Fetcher fetcher, Warnings warnings) {
        try {
            CompiledSchema schema = selfContained;
            if (schema == null) {
                schema = new CompiledSchema(new SchemaDocument(file, text), fetcher, warnings);
                selfContained = schema.isSelfContained() ? schema : null;
            }
            return schema.check(values);
        } catch (Failure e) {
            return List.of(new Violation(e.getMessage(), e.position()));
        } catch (LimitExceeded e) {
            return List.of(new Violation("cannot use " + file + ": " + e.getMessage(), null));
        } catch (StackOverflowError e) {
            // The validator does not notice a $ref that leads back to itself.
            return List.of(new Violation("the schema or the values are nested too deeply", new Position(file, 1, 1)));
        }
    }
}
