package dev.pintle.repository.internal.pgp;

import dev.pintle.chart.internal.values.ValuePath;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.repository.internal.Sha256;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Map;

/** What a provenance file signs: two YAML documents, of which the second has the archive's digest under its name. */
public final class ProvenanceText {
    private static final String SEPARATOR = "\n...\n";

    private ProvenanceText() {}

    static String of(Map<String, ?> metadata, String fileName, byte[] archive) {
        return Budget.run(() -> Yaml.write(JavaValues.toDict(metadata))
                + SEPARATOR
                + Yaml.write(JavaValues.toDict(Map.of("files", Map.of(fileName, digestOf(archive))))));
    }

    /** Returns the digest, if the text has it for a file of this name. */
    static String requireDigest(String text, String fileName, byte[] archive) {
        List<String> parts = GoString.split(text, SEPARATOR);
        if (parts.size() < 2) {
            throw new OperationFailure("message block must have at least two parts");
        }
        Dict.Entry signed = new ValuePath(List.of("files", GoString.of(fileName)))
                .in(Budget.run(() -> new Dict.Entry(Yaml.read(parts.get(1)), null)));
        String actual = digestOf(archive);
        if (signed == null) {
            throw new OperationFailure("provenance does not contain a SHA for a file named \"" + fileName
                    + "\": it is another chart's, or the archive has been renamed");
        } else if (!actual.equals(signed.value())) {
            throw new OperationFailure("sha256 sum does not match for " + fileName + ": \"" + signed.value()
                    + "\" != \"" + actual + "\": the archive is not the one that was signed");
        }
        return actual;
    }

    /** Whether a provenance file has the archive's digest, whoever signed it. Fails if it is no signed text. */
    public static boolean names(String provenanceFile, byte[] archive) {
        String digest = digestOf(archive);
        return ClearSignedMessage.parse(Yaml.fromUtf16(provenanceFile)).lines().stream()
                .anyMatch(line -> line.contains(digest));
    }

    private static String digestOf(byte[] archive) {
        return Sha256.PREFIX + Sha256.of(archive);
    }
}
