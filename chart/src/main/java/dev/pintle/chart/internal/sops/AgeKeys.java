package dev.pintle.chart.internal.sops;

import com.exceptionfactory.jagged.RecipientStanzaReader;
import com.exceptionfactory.jagged.framework.armor.ArmoredDecryptingChannelFactory;
import com.exceptionfactory.jagged.x25519.X25519RecipientStanzaReaderFactory;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.sops.SopsMetadata.Recipient;
import dev.pintle.chart.internal.values.ValuesFile;
import dev.pintle.gotemplate.internal.text.GoString;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/** Looks for age keys where SOPS does, and opens a file's data key with one. No message holds a key. */
final class AgeKeys {
    private static final String KEY = "SOPS_AGE_KEY";
    private static final String KEY_FILE = "SOPS_AGE_KEY_FILE";
    private static final String KEY_COMMAND = "SOPS_AGE_KEY_CMD";
    private static final String KEY_PREFIX = "AGE-SECRET-KEY-1";
    private static final int DATA_KEY_BYTES = 32;
    private static final int MAX_FILE_BYTES = 1 << 20;

    /** In a plugin's key, a post-quantum key, or a file of keys that has a passphrase. */
    private static final Pattern ONLY_FOR_SOPS =
            Pattern.compile("AGE-PLUGIN-|AGE-SECRET-KEY-PQ-|BEGIN AGE ENCRYPTED FILE|^age-encryption\\.org/");

    /** A part of a word of a command: in single quotes, in double quotes, escaped or bare. */
    private static final Pattern WORD_PART = Pattern.compile("'([^']*+)'|\"((?:[^\"\\\\]|\\\\.)*+)\"|(\\\\.|\\S)");

    private static final Pattern WORD = Pattern.compile("(?:" + WORD_PART + ")++");

    private final KeyEnvironment environment;

    /** What each place held, for the message that no key fits. */
    private final List<String> findings = new ArrayList<>();

    private boolean sawKeysForSops;

    AgeKeys(KeyEnvironment environment) {
        this.environment = environment;
    }

    /** Empty if no key fits any of the recipients. The command runs last, since it may ask for a fingerprint or a PIN. */
    Optional<SecretKey> dataKey(List<Recipient> recipients) {
        if (recipients.isEmpty()) {
            return Optional.empty();
        }
        List<RecipientStanzaReader> stored = new ArrayList<>();
        if (isSet(KEY)) {
            stored.addAll(keysIn(KEY, GoString.of(environment.variable(KEY))));
        }
        if (isSet(KEY_FILE)) {
            stored.addAll(keysInNamedFile());
        }
        defaultFile().ifPresent(file -> stored.addAll(keysInFile(file.toString(), file)));
        Optional<SecretKey> found = Optional.empty();
        for (Recipient recipient : recipients) {
            found = found.or(() -> open(recipient, stored));
        }
        for (Recipient recipient : isSet(KEY_COMMAND) ? recipients : List.<Recipient>of()) {
            found = found.or(() -> open(recipient, keysFromCommand(recipient)));
        }
        return found;
    }

    /** Whether {@code sops} could get further: with a key that only it can use, or through a key service. */
    boolean sawKeysForSops() {
        return sawKeysForSops || isSet("SOPS_KEYSERVICE");
    }

    String describeSearch() {
        if (environment.variables().isEmpty()) {
            return "no age key was looked for, since the values were built without an environment";
        }
        List<String> lines = new ArrayList<>(findings);
        if (!isSet(KEY) && !isSet(KEY_FILE) && !isSet(KEY_COMMAND)) {
            lines.add(0, KEY + ", " + KEY_FILE + " and " + KEY_COMMAND + " are not set");
        }
        return GoString.of("no age key fits it:\n  "
                + String.join("\n  ", lines.stream().distinct().toList()));
    }

    private boolean isSet(String variable) {
        return !environment.variable(variable).isBlank();
    }

    private Optional<Path> defaultFile() {
        boolean isMac = System.getProperty("os.name", "").startsWith("Mac");
        String variable = KeyEnvironment.WINDOWS ? "AppData" : isSet("XDG_CONFIG_HOME") ? "XDG_CONFIG_HOME" : "HOME";
        String folder = !variable.equals("HOME") ? "" : isMac ? "Library/Application Support/" : ".config/";
        return isSet(variable)
                ? Optional.of(environment
                        .workingFolder()
                        .resolve(environment.variable(variable))
                        .resolve(folder + "sops/age/keys.txt"))
                : Optional.empty();
    }

    private List<RecipientStanzaReader> keysInNamedFile() {
        String name = environment.variable(KEY_FILE);
        if (name.contains("AGE-SECRET-KEY-")) {
            return none(KEY_FILE + " holds a key and not the name of a file. A key belongs in " + KEY);
        }
        try {
            return keysInFile(
                    KEY_FILE + " (" + name + ")", environment.workingFolder().resolve(name));
        } catch (InvalidPathException e) {
            return none(KEY_FILE + " is not the name of a file");
        }
    }

    private List<RecipientStanzaReader> keysInFile(String place, Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return keysIn(place, GoString.of(in.readNBytes(MAX_FILE_BYTES)));
        } catch (IOException e) {
            return none(place + (Files.exists(file) ? " cannot be read" : " does not exist"));
        }
    }

    private List<RecipientStanzaReader> keysFromCommand(Recipient recipient) {
        List<String> words = WORD.matcher(environment.variable(KEY_COMMAND))
                .results()
                .map(word -> unquoted(word.group()))
                .toList();
        Optional<Path> program = environment.executable(words.get(0)).filter(Files::isExecutable);
        if (program.isEmpty()) {
            return none(KEY_COMMAND + " names no program that can be found");
        }
        try {
            KeyEnvironment.Result result = environment.run(
                    program.get(), words.subList(1, words.size()), Map.of("SOPS_AGE_RECIPIENT", recipient.name()), "");
            return result.exitCode() == 0
                    ? keysIn("the output of " + KEY_COMMAND, result.output())
                    : none(KEY_COMMAND + " failed with " + result);
        } catch (Failure e) {
            return none(KEY_COMMAND + ": " + GoString.text(e.getMessage()));
        }
    }

    private static String unquoted(String word) {
        StringBuilder text = new StringBuilder();
        for (MatchResult part : WORD_PART.matcher(word).results().toList()) {
            String escaped = part.group(2) != null ? part.group(2) : part.group();
            text.append(part.group(1) != null ? part.group(1) : escaped.replaceAll("\\\\(.)", "$1"));
        }
        return text.toString();
    }

    private List<RecipientStanzaReader> keysIn(String place, String content) {
        String text = ValuesFile.toUtf8(content).replaceAll("(?md)^[ \\t]*+#.*+", "");
        List<RecipientStanzaReader> keys = new ArrayList<>();
        for (MatchResult key :
                Pattern.compile(KEY_PREFIX + "\\w*+").matcher(text).results().toList()) {
            try {
                keys.add(X25519RecipientStanzaReaderFactory.newRecipientStanzaReader(key.group()));
            } catch (GeneralSecurityException | RuntimeException quotesTheKey) {
                findings.add(place + " has a damaged key");
            }
        }
        if (ONLY_FOR_SOPS.matcher(text).find()) {
            sawKeysForSops = true;
            findings.add(place + " has a key that only the sops program can use");
        } else if (!text.contains(KEY_PREFIX)) {
            findings.add(place + " has no line that starts with " + KEY_PREFIX);
        }
        if (!keys.isEmpty()) {
            findings.add(place + (keys.size() == 1 ? " has another key" : " has " + keys.size() + " other keys"));
        }
        return keys;
    }

    private List<RecipientStanzaReader> none(String finding) {
        findings.add(finding);
        return List.of();
    }

    private static Optional<SecretKey> open(Recipient recipient, List<RecipientStanzaReader> keys) {
        return keys.stream().flatMap(key -> open(recipient, key).stream()).findFirst();
    }

    private static Optional<SecretKey> open(Recipient recipient, RecipientStanzaReader key) {
        InputStream armored = new ByteArrayInputStream(GoString.bytes(recipient.encryptedKey()));
        try (InputStream plain = Channels.newInputStream(new ArmoredDecryptingChannelFactory()
                .newDecryptingChannel(Channels.newChannel(armored), List.of(key)))) {
            byte[] dataKey = plain.readNBytes(DATA_KEY_BYTES + 1);
            return dataKey.length == DATA_KEY_BYTES ? Optional.of(new SecretKeySpec(dataKey, "AES")) : Optional.empty();
        } catch (GeneralSecurityException | IOException | RuntimeException anotherKeyOrDamaged) {
            return Optional.empty();
        }
    }
}
