package dev.pintle.chart.internal.yaml.read;

import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.GoError;

/** Text that Helm's YAML refuses. The message is Helm's, since {@code fromYaml} returns it to the template. */
public final class YamlError extends GoError {
    private static final String PREFIX = "error converting YAML to JSON: ";

    private final int line;
    private final int column;

    private YamlError(String message, int line, int column) {
        super(message);
        this.line = line;
        this.column = column;
    }

    /** An error in a token. Helm counts lines from 1 here, but names none for the first. */
    static YamlError scanning(String problem, int line, int column) {
        return new YamlError(
                PREFIX + "yaml: " + (line == 0 ? "" : "line " + (line + 1) + ": ") + problem, line, column);
    }

    /** An error in the order of tokens. Helm counts lines from 0 here, and so names the line before the fault. */
    static YamlError parsing(String problem, int line, int column) {
        return new YamlError(PREFIX + "yaml: " + (line == 0 ? "" : "line " + line + ": ") + problem, line, column);
    }

    static YamlError converting(String problem, int line, int column) {
        return new YamlError(PREFIX + problem, line, column);
    }

    /** The same error, with the place of its cause and not of its discovery. */
    YamlError causedAt(int causeLine, int causeColumn) {
        return new YamlError(getMessage(), causeLine, causeColumn);
    }

    /** The message without the words about JSON. */
    public String problem() {
        return String.valueOf(getMessage()).substring(PREFIX.length());
    }

    /** The true place of the fault, in a document that starts after {@code linesBefore} lines of the file. */
    public Position position(String file, int linesBefore) {
        return new Position(file, linesBefore + line + 1, column + 1);
    }
}
