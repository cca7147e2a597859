package dev.pintle.chart.internal.sops;

import dev.pintle.chart.internal.report.Failure;
import dev.pintle.gotemplate.internal.regexp.Regexp;
import dev.pintle.gotemplate.internal.text.Position;
import dev.pintle.gotemplate.internal.value.Dict;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.Slice;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code sops} map of a file: who can decrypt it, which parts are encrypted, and its MAC. */
record SopsMetadata(Dict fields, @Nullable Position position) {
    static final String KEY = "sops";

    /** The lists that hold recipients. */
    static final List<String> RECIPIENT_KINDS =
            List.of("age", "pgp", "kms", "gcp_kms", "azure_kv", "hc_vault", "hckms");

    /** Each kind of recipient has one of these, which tells it from the others of its kind. */
    private static final List<String> NAMING_FIELDS =
            List.of("recipient", "fp", "arn", "resource_id", "vault_url", "vault_address", "key_id");

    /** Someone who can decrypt the file, and the data key as it was encrypted for them. */
    record Recipient(String kind, String name, String encryptedKey) {
        /** An ordinary age key, as opposed to an SSH key, a plugin's or a post-quantum one. */
        boolean isX25519() {
            return kind.equals("age") && name.matches("age1[^1]{58}");
        }

        @Override
        public String toString() {
            return kind + " " + name;
        }
    }

    /**
     * Which values are encrypted.
     *
     * @param marks tests a key, which marks all that is below it
     */
    record Rule(Predicate<String> marks, Coverage coverage) {}

    enum Coverage {
        MARKED,
        UNMARKED,
        /** Comments decide. The MAC does not cover them, so they prove no more than the look of a value does. */
        BY_COMMENTS
    }

    String text(String name) {
        return text(fields, name);
    }

    /** Whether the data key is split, so that no one recipient has all of it. */
    boolean hasSeveralKeyGroups() {
        return maps(fields, "key_groups").count() > 1;
    }

    boolean macCoversPlainValues() {
        return !Boolean.TRUE.equals(fields.get("mac_only_encrypted"));
    }

    List<Recipient> recipients() {
        return Stream.concat(Stream.of(fields), maps(fields, "key_groups"))
                .flatMap(group -> RECIPIENT_KINDS.stream()
                        .flatMap(kind -> maps(group, kind).map(entry -> recipient(kind, entry))))
                .toList();
    }

    private static Recipient recipient(String kind, Dict entry) {
        String name = NAMING_FIELDS.stream().filter(entry::has).findFirst().orElse("");
        return new Recipient(kind, text(entry, name).strip(), text(entry, "enc"));
    }

    Rule rule() {
        if (!(text("encrypted_comment_regex") + text("unencrypted_comment_regex")).isEmpty()) {
            return new Rule(key -> false, Coverage.BY_COMMENTS);
        } else if (!text("encrypted_regex").isEmpty()) {
            return new Rule(regex("encrypted_regex"), Coverage.MARKED);
        } else if (!text("unencrypted_regex").isEmpty()) {
            return new Rule(regex("unencrypted_regex"), Coverage.UNMARKED);
        } else if (!text("encrypted_suffix").isEmpty()) {
            return new Rule(key -> key.endsWith(text("encrypted_suffix")), Coverage.MARKED);
        }
        String suffix = text("unencrypted_suffix").isEmpty() ? "_unencrypted" : text("unencrypted_suffix");
        return new Rule(key -> key.endsWith(suffix), Coverage.UNMARKED);
    }

    private Predicate<String> regex(String name) {
        try {
            return Regexp.compile(text(name))::isFoundIn;
        } catch (GoError e) {
            throw new Failure("its " + name + " is invalid: " + e.getMessage(), position, e);
        }
    }

    private static String text(Dict map, String name) {
        return map.get(name) instanceof String text ? text : "";
    }

    private static Stream<Dict> maps(Dict map, String name) {
        return map.get(name) instanceof Slice list
                ? list.items().stream().flatMap(item -> item instanceof Dict dict ? Stream.of(dict) : Stream.empty())
                : Stream.empty();
    }
}
