package dev.pintle.chart.internal.schema;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.report.Warnings;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.budget.Memory;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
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

    /** The files of the schema's own chart, where a {@code $ref} is sought first. */
    @FunctionalInterface
    public interface Files {
        Optional<String> read(String path);
    }

    private final String file;
    private final String text;
    private final Files files;
    private volatile @Nullable CompiledSchema selfContained;

    public ValuesSchema(String file, String text, Files files) {
        this.files = files;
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
        ValuesSchema copy = new ValuesSchema(file, text, files);
        copy.selfContained = new CompiledSchema(new SchemaDocument(file, text), files, fetcher, warnings);
        return copy;
    }

    private CompiledSchema compiled(Fetcher fetcher, Warnings warnings) {
        CompiledSchema schema = selfContained;
        if (schema == null) {
            schema = new CompiledSchema(new SchemaDocument(file, text), files, fetcher, warnings);
            selfContained = schema.isSelfContained() ? schema : null;
        }
        return schema;
    }

    /** A schema that is itself broken is a violation too. One that passes a limit is a {@link Failure}. */
    public List<Violation> check(Dict values, Fetcher fetcher, Warnings warnings) {
        try {
            return Memory.tallied(() -> compiled(fetcher, warnings).check(values));
        } catch (Failure e) {
            if (e.limit() != null) {
                throw e.during("cannot use " + file);
            }
            return List.of(new Violation(e.getMessage(), e.position()));
        } catch (LimitExceeded e) {
            throw new Failure("cannot use " + file + ": " + e.getMessage(), new Position(file, 1, 1), e);
        } catch (CheckedExecution.TooDeep | StackOverflowError e) {
            return List.of(new Violation("the schema or the values are nested too deeply", new Position(file, 1, 1)));
        }
    }
}
