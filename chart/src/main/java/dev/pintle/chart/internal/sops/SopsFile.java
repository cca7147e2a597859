package dev.pintle.chart.internal.sops;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.sops.SopsMetadata.Recipient;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.values.ValuesSource;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.crypto.SecretKey;

/** A values file that has encrypted values. It chooses between an age key and the {@code sops} program. */
public final class SopsFile {
    private final String name;
    private final String content;
    private final Dict asWritten;

    private SopsFile(String name, String content, Dict asWritten) {
        this.name = name;
        this.content = content;
        this.asWritten = asWritten;
    }

    /** Empty if the file has neither an encrypted value nor an encrypted MAC. */
    public static Optional<SopsFile> read(String name, String content) {
        Dict values = ValuesFile.parse(name, content);
        return hasMetadata(values) || Ciphertext.findIn(values).isPresent()
                ? Optional.of(new SopsFile(name, content, values))
                : Optional.empty();
    }

    static boolean hasMetadata(Dict values) {
        return values.get(SopsMetadata.KEY) instanceof Dict fields && Ciphertext.isOne(fields.get("mac"));
    }

    /** Throws a {@link Failure} that names the recipients, if there is no key or the file was changed. */
    public ValuesSource.File decrypt(KeyEnvironment environment) {
        Dict.Entry entry = asWritten.entry(SopsMetadata.KEY);
        if (entry == null || !(entry.value() instanceof Dict fields)) {
            Position first = Ciphertext.findIn(asWritten).orElse(null);
            throw new Failure("it has ENC[...] values, but not the top-level sops key that they need", first);
        }
        SopsMetadata metadata = new SopsMetadata(fields, entry.origin());
        try {
            return decrypt(metadata, environment);
        } catch (Failure e) {
            throw new Failure(e.getMessage() + describeRecipients(metadata), e.position(), e.getCause());
        }
    }

    private ValuesSource.File decrypt(SopsMetadata metadata, KeyEnvironment environment) {
        if (isBinaryFormat()) {
            throw new Failure("SOPS encrypted it as one piece of binary data, since its name did not end in .yaml or"
                    + " .json. Encrypt it with --input-type yaml --output-type yaml");
        }
        Decryption decryption = new Decryption(name, content, metadata);
        List<Recipient> inProcess = metadata.recipients().stream()
                .filter(recipient -> recipient.isX25519() && !metadata.hasSeveralKeyGroups())
                .toList();
        AgeKeys keys = new AgeKeys(environment);
        Optional<SecretKey> dataKey = keys.dataKey(inProcess);
        if (dataKey.isPresent()) {
            return decryption.withKey(dataKey.get());
        }
        String noAgeKey = inProcess.isEmpty() ? "" : keys.describeSearch();
        if (inProcess.size() == metadata.recipients().size() && !keys.sawKeysForSops()) {
            throw new Failure(inProcess.isEmpty() ? "its sops key lists no recipient" : noAgeKey);
        }
        try {
            return decryption.fromOutput(
                    SopsProgram.decrypt(content, isJson(), decryption.documents(), metadata, environment));
        } catch (Failure e) {
            throw noAgeKey.isEmpty() ? e : new Failure(e.getMessage() + "\nBefore that, " + noAgeKey, e.position());
        }
    }

    private boolean isJson() {
        return ValuesFile.toUtf8(content).stripLeading().startsWith("{");
    }

    /** SOPS wraps a file of an unknown type in JSON, whole, under the key {@code data}. */
    private boolean isBinaryFormat() {
        return isJson()
                && asWritten.size() == 2
                && Ciphertext.isOne(asWritten.get("data"))
                && !GoString.lower(name).endsWith(".json");
    }

    private static String describeRecipients(SopsMetadata metadata) {
        return metadata.recipients().isEmpty()
                ? ""
                : metadata.recipients().stream()
                        .map(Recipient::toString)
                        .collect(Collectors.joining("\n  ", "\nIts recipients are:\n  ", ""));
    }
}
