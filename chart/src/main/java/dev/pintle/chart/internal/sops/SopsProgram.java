package dev.pintle.chart.internal.sops;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.gotemplate.internal.text.GoString;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Has {@code sops} decrypt a file whose keys only it can use. */
final class SopsProgram {
    private static final int GENERAL_ERROR = 1;
    private static final int VALUE_DOES_NOT_DECRYPT = 25;
    private static final int MAC_MISMATCH = 51;
    private static final int NO_KEY = 128;

    private SopsProgram() {}

    /**
     * The plain text, as Helm's YAML reader takes it. It is in JSON if it can be, since the YAML that {@code sops} prints
     * garbles some text that starts with white space. Its JSON has only a file's first document.
     */
    static String decrypt(
            String content, boolean isJson, int documents, SopsMetadata metadata, KeyEnvironment environment) {
        boolean printsJson = documents == 1;
        Path sops = environment
                .executable("sops")
                .orElseThrow(() ->
                        new Failure((metadata.hasSeveralKeyGroups() ? "key groups" : "keys other than plain age keys")
                                + " need the sops program, which is not on the PATH"));
        List<String> arguments = new ArrayList<>(List.of(
                "--decrypt", "--input-type", isJson ? "json" : "yaml", "--output-type", printsJson ? "json" : "yaml"));
        if (KeyEnvironment.WINDOWS) {
            // Only the subcommand reads standard input without a name for it, and old versions lack that.
            arguments.set(0, "decrypt");
        } else {
            arguments.add("/dev/stdin");
        }
        KeyEnvironment.Result result = environment.run(sops, arguments, Map.of(), ValuesFile.toUtf8(content));
        // Once sops has the key, its errors may quote plain text or a hash of it, so those are not passed on.
        return switch (result.exitCode()) {
            case 0 -> printsJson ? escapedForYaml(result.output()) : result.output();
            case MAC_MISMATCH -> throw Decryption.macMismatch(metadata);
            case VALUE_DOES_NOT_DECRYPT ->
                throw new Failure(Decryption.CHANGED + "sops cannot decrypt one of its values");
            case NO_KEY, GENERAL_ERROR ->
                throw new Failure("sops failed: " + result.errors().strip());
            default -> throw new Failure("sops failed with " + result + ". Run sops decrypt on the file to see why");
        };
    }

    /** JSON may hold characters as they are that YAML refuses or takes for a line break. */
    private static String escapedForYaml(String json) {
        return GoString.of(Pattern.compile("[\\x7f-\\x9f\\ufeff\\ufffe\\uffff]")
                .matcher(GoString.text(json))
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0))));
    }
}
