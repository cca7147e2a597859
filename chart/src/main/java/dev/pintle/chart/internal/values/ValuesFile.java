package dev.pintle.chart.internal.values;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.YamlPitfalls;
import dev.pintle.chart.internal.yaml.read.YamlError;
import dev.pintle.gotemplate.internal.budget.LimitExceeded;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoType;
import java.util.function.ObjIntConsumer;

/** A values file: any number of YAML documents, merged in order. */
public final class ValuesFile {
    /** Real ones stay under 1 MiB, and a release record could not hold more. */
    public static final int MAX_BYTES = 64 << 20;

    /** How each value that SOPS encrypted begins. */
    public static final String ENCRYPTED_PREFIX = "ENC[AES256_GCM,";

    private ValuesFile() {}

    /** A quick test that spares all other files the classes for SOPS. */
    public static boolean mayBeEncrypted(String content) {
        return Yaml.fromUtf16(content).contains(ENCRYPTED_PREFIX);
    }

    /** The text in UTF-8, without a byte order mark. */
    public static String toUtf8(String content) {
        return GoString.trimPrefix(Yaml.fromUtf16(content), GoString.ofRune(0xFEFF));
    }

    public static Dict parse(String file, String content) {
        Dict values = new Dict();
        split(file, content, (text, linesBefore) -> NestedMaps.overwrite(values, document(text, file, linesBefore)));
        return values;
    }

    /** For a file that has parsed. */
    public static YamlPitfalls pitfallsIn(String file, String content) {
        YamlPitfalls pitfalls = new YamlPitfalls(file);
        split(file, content, pitfalls::addDocument);
        return pitfalls;
    }

    /** Helm splits the file at {@code ---} lines before it parses, so anchors do not cross documents. */
    public static void split(String file, String content, ObjIntConsumer<String> documents) {
        String fault = "error reading yaml document: invalid Yaml document separator: ";
        Yaml.split(Yaml.fromUtf16(content), 0, documents, (rest, line) -> {
            throw new Failure(fault + "only a comment may follow ---", new Position(file, line, 4))
                    .thatHelmWords(fault + rest);
        });
    }

    private static Dict document(String text, String file, int linesBefore) {
        String failure = "cannot unmarshal yaml document: ";
        Position start = new Position(file, linesBefore + 1, 1);
        Object document;
        try {
            document = Yaml.read(text, file, linesBefore);
        } catch (YamlError e) {
            throw new Failure(
                            failure
                                    + e.getMessage()
                                    + unseenCause(text, e.position(file, 0).line()),
                            e.position(file, linesBefore),
                            e)
                    .thatHelmWords(failure + e.getMessage());
        } catch (LimitExceeded e) {
            throw new Failure(failure + e.getMessage(), start, e);
        }
        if (document != null && !(document instanceof Dict)) {
            throw new Failure(failure + Yaml.mismatch(document, "value of type " + GoType.DICT), start);
        }
        return document instanceof Dict dict ? dict : new Dict();
    }

    /** Names what editors and web pages leave in a line without its showing. */
    public static String unseenCause(String text, int lineNumber) {
        String line = text.lines().skip(lineNumber - 1L).findFirst().orElse("");
        if (GoString.trimStart(line, c -> c == ' ' || c == '-').startsWith("\t")) {
            return " (this line is indented with a tab, and YAML takes only spaces)";
        } else if (text.lines()
                .limit(lineNumber)
                .skip(Math.max(0, lineNumber - 2))
                .anyMatch(near -> near.contains(GoString.ofRune(0xA0)))) {
            return " (this line or the one before holds a no-break space, U+00A0, which YAML does not take for a space)";
        } else if (line.startsWith("```")) {
            return " (this line is a Markdown code fence)";
        }
        return GoString.isValid(line) && line.indexOf(0) < 0
                ? ""
                : " (the file must be saved as UTF-8, or as UTF-16 with a byte order mark)";
    }
}
