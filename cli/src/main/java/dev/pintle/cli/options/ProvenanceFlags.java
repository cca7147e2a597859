package dev.pintle.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.repository.Keyring;
import dev.pintle.repository.Provenance;
import dev.pintle.repository.SigningKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The flags for Helm's provenance files. */
public final class ProvenanceFlags {
    public static final Flag VERIFY =
            Flag.toggle("verify", "Refuse a chart unless a key of the keyring signed its .prov file");
    public static final Flag KEYRING =
            Flag.text("keyring", "The OpenPGP keys; by default pubring.gpg or pubring.kbx in GnuPG's folder");
    public static final FlagGroup VERIFYING = new FlagGroup("Checking a provenance file", VERIFY, KEYRING);

    public static final Flag SIGN = Flag.toggle("sign", "Write a .prov file beside the archive");
    private static final Flag KEY =
            Flag.text("key", "A part of the signer's name or address, or the key's fingerprint");
    private static final Flag PASSPHRASE_FILE =
            Flag.text("passphrase-file", "A file whose first line unlocks the key, or - for standard input");
    public static final FlagGroup SIGNING = new FlagGroup(
            "Signing with OpenPGP",
            SIGN,
            KEY,
            KEYRING.withHelp("What gpg --export-secret-keys wrote"),
            PASSPHRASE_FILE);

    public static final FlagGroup SIGNING_BY_DEFAULT = new FlagGroup(
            "Signing with OpenPGP",
            SIGN.withHelp("Write a .prov file beside the archive; on unless --sign=false"),
            KEY,
            KEYRING.withHelp("What gpg --export-secret-keys wrote"),
            PASSPHRASE_FILE);

    private static final int MAX_PASSPHRASE_BYTES = 1 << 16;

    private ProvenanceFlags() {}

    /** The keyring that must have signed a chart, or empty without {@code --verify}. */
    static Optional<Keyring> trusted(Settings settings) {
        return settings.arguments().isOn(VERIFY) ? Optional.of(keyring(settings)) : Optional.empty();
    }

    public static Keyring keyring(Settings settings) {
        Invocation invocation = settings.invocation();
        return Keyring.read(
                settings.arguments().last(KEYRING).map(invocation::path).orElseGet(() -> gnupgKeyring(invocation)),
                invocation.clock());
    }

    private static Path gnupgKeyring(Invocation invocation) {
        Path folder = invocation.variable("GNUPGHOME").isEmpty()
                ? invocation
                        .path(invocation.environment().getOrDefault("HOME", invocation.variable("USERPROFILE")))
                        .resolve(".gnupg")
                : invocation.path(invocation.variable("GNUPGHOME"));
        boolean hasOnlyKeybox =
                !Files.exists(folder.resolve("pubring.gpg")) && Files.exists(folder.resolve("pubring.kbx"));
        return folder.resolve(hasOnlyKeybox ? "pubring.kbx" : "pubring.gpg");
    }

    /** The key to sign with, or empty without {@code --sign}. */
    public static Optional<SigningKey> signingKey(Settings settings) {
        return settings.arguments().isOn(SIGN) ? Optional.of(requireSigningKey(settings)) : Optional.empty();
    }

    public static SigningKey requireSigningKey(Settings settings) {
        String name = settings.arguments().text(KEY);
        if (name.isEmpty()) {
            throw new CommandException("--key is required for signing a package");
        }
        return keyring(settings)
                .signingKey(name, owner -> passphrase(owner, settings).toCharArray());
    }

    private static String passphrase(String owner, Settings settings) {
        String file = settings.arguments().text(PASSPHRASE_FILE);
        Invocation invocation = settings.invocation();
        if (file.isEmpty()) {
            return invocation
                    .host()
                    .prompter()
                    .ask("Passphrase for \"" + owner + "\": ", true)
                    .orElseThrow(() -> new CommandException(
                            "the key has a passphrase, and there is no terminal to ask for it; use --passphrase-file"));
        }
        try (InputStream opened = file.equals("-") ? null : Files.newInputStream(invocation.path(file))) {
            InputStream in = opened == null ? invocation.in() : opened;
            String text = new String(in.readNBytes(MAX_PASSPHRASE_BYTES), UTF_8);
            if (text.indexOf(0) >= 0) {
                throw new CommandException(file + " must be saved as UTF-8, and seems to be UTF-16");
            }
            return text.replaceFirst("^\uFEFF", "").lines().findFirst().orElse("");
        } catch (IOException e) {
            throw CommandException.ofFile("open", file, e);
        }
    }

    /** Helm's lines about a verified chart. */
    public static String report(Provenance provenance) {
        return report(provenance.signers(), provenance.fingerprint(), "Chart", provenance.digest()) + "\n";
    }

    public static String report(List<String> signers, String fingerprint, String kind, String digest) {
        return signers.stream().map(name -> "Signed by: " + name + "\n").collect(Collectors.joining())
                + "Using Key With Fingerprint: " + fingerprint + "\n" + kind + " Hash Verified: " + digest;
    }
}
