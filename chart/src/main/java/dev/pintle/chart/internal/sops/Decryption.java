package dev.pintle.chart.internal.sops;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.sops.SopsMetadata.Rule;
import dev.pintle.chart.internal.sops.SopsTree.Leaf;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.chart.internal.values.ValuesSource;
import dev.pintle.gotemplate.internal.format.Fmt;
import dev.pintle.gotemplate.internal.text.Floats;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.Int;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import javax.crypto.SecretKey;
import org.jspecify.annotations.Nullable;

/** Decrypts one file, once. No failure holds plain text or a hash of it, in its message or in a cause. */
final class Decryption {
    static final String CHANGED = "it was changed after SOPS encrypted it: ";

    private final String name;
    private final String content;
    private final SopsMetadata metadata;
    private final Rule rule;
    private final SopsTree tree;
    private final Set<String> texts = new HashSet<>();

    Decryption(String name, String content, SopsMetadata metadata) {
        this.name = name;
        this.content = content;
        this.metadata = metadata;
        this.rule = metadata.rule();
        this.tree = new SopsTree(name, content, rule.marks());
    }

    int documents() {
        return tree.documents();
    }

    /** Decrypts each value, and checks the MAC. */
    ValuesSource.File withKey(SecretKey dataKey) {
        MessageDigest mac = digest("SHA-512");
        if (!metadata.macCoversPlainValues()) {
            mac.update(digest("SHA-256").digest(GoString.bytes(SopsMetadata.KEY)));
        }
        for (Leaf leaf : tree.leaves()) {
            if (isEncrypted(leaf)) {
                String text = ciphertextOf(leaf)
                        .decrypt(dataKey, leaf.path().additionalData())
                        .orElseThrow(() -> changed(leaf, "was edited, moved or copied from another file"));
                mac.update(GoString.bytes(text));
                replace(leaf, text);
            } else if (metadata.macCoversPlainValues()) {
                mac.update(GoString.bytes(spelling(leaf.value())));
            }
        }
        String expected = Ciphertext.parse(metadata.text("mac"))
                .flatMap(encrypted -> encrypted.decrypt(dataKey, metadata.text("lastmodified")))
                .orElseThrow(() -> new Failure(CHANGED + "its mac or lastmodified was edited", metadata.position()));
        if (!MessageDigest.isEqual(
                GoString.bytes(expected),
                GoString.bytes(HexFormat.of().withUpperCase().formatHex(mac.digest())))) {
            throw macMismatch(metadata);
        }
        return result();
    }

    static Failure macMismatch(SopsMetadata metadata) {
        return new Failure(
                CHANGED + "MAC mismatch, so a value was added, removed, edited or put in another order",
                metadata.position());
    }

    /** Takes the values from what {@code sops} printed, which has the same scalars in the same order. */
    ValuesSource.File fromOutput(String yaml) {
        List<Leaf> plain = leavesOf(yaml);
        if (plain.size() != tree.leaves().size()) {
            throw new Failure("what sops printed is not this file in plain text");
        }
        for (int i = 0; i < plain.size(); i++) {
            Leaf leaf = tree.leaves().get(i);
            if (isEncrypted(leaf)) {
                String text = spelling(plain.get(i).value());
                if (!ciphertextOf(leaf).fits(text)) {
                    throw new Failure(
                            "sops did not print the value of " + leaf.path().key() + " whole", leaf.position());
                }
                replace(leaf, text);
            }
        }
        return result();
    }

    private List<Leaf> leavesOf(String yaml) {
        try {
            ValuesFile.parse(name, yaml);
        } catch (Failure quotesPlainText) {
            throw new Failure("what sops printed is not a values file");
        }
        return new SopsTree(name, yaml, key -> false).leaves();
    }

    /** SOPS leaves nulls and empty text as they are, whatever the rule. */
    private boolean isEncrypted(Leaf leaf) {
        Object value = leaf.value();
        return switch (rule.coverage()) {
                    case MARKED -> leaf.path().isMarked();
                    case UNMARKED -> !leaf.path().isMarked();
                    case BY_COMMENTS -> Ciphertext.isOne(value);
                }
                && !spelling(value).isEmpty();
    }

    private static Ciphertext ciphertextOf(Leaf leaf) {
        String text = leaf.scalar().text();
        return Ciphertext.parse(text)
                .orElseThrow(() -> changed(leaf, Ciphertext.isOne(text) ? "is damaged" : "is not encrypted"));
    }

    private void replace(Leaf leaf, String text) {
        Object value = typed(text, ciphertextOf(leaf).type());
        if (value == null) {
            throw changed(leaf, "does not have the type that it states, or is an infinity or a NaN");
        }
        leaf.replaceWith(value);
        texts.add(GoString.text(text));
        texts.add(GoString.text(Fmt.value(value)));
    }

    private static @Nullable Object typed(String text, String type) {
        return switch (type) {
            case "str", "bytes", "time" -> GoString.toValid(text);
            case "bool" -> text.matches("(?i)true|false") ? Boolean.valueOf(text) : null;
            case "int", "float" -> text.matches("-?\\d{1,309}(\\.\\d+)?") ? Double.valueOf(text) : null;
            default -> null;
        };
    }

    /** A value as SOPS writes it before it encrypts or hashes it. */
    private static String spelling(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        } else if (value instanceof Double number) {
            return Floats.format(number, 'f', Floats.SHORTEST);
        }
        return value instanceof Int integer ? integer.decimal() : value instanceof String text ? text : "";
    }

    private ValuesSource.File result() {
        for (Leaf leaf : tree.leaves()) {
            if (!isEncrypted(leaf) && Ciphertext.isOne(leaf.scalar().text())) {
                throw new Failure(
                        "the value of " + leaf.path().key() + " is encrypted, but the file's rule leaves that key out",
                        leaf.position());
            }
        }
        return new ValuesSource.File(name, content, tree.toValues(), Set.copyOf(texts));
    }

    private static Failure changed(Leaf leaf, String how) {
        return new Failure(CHANGED + "the value of " + leaf.path().key() + " " + how, leaf.position());
    }

    private static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("this Java has no " + algorithm, e);
        }
    }
}
