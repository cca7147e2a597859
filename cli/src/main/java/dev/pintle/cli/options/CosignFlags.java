package dev.pintle.cli.options;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.repository.Verifier;
import dev.pintle.sigstore.Keyless;
import dev.pintle.sigstore.Match;
import dev.pintle.sigstore.Signer;
import dev.pintle.sigstore.Trust;
import java.nio.file.Path;
import java.util.Optional;

/** The flags that say whose cosign signatures to trust, and how to sign. */
public final class CosignFlags {
    static final Flag KEY = Flag.text("cosign-key", "Accept only a chart that is signed with this cosign public key");
    static final Flag IDENTITY =
            Flag.text("certificate-identity", "Or one that is signed, with no key, by this identity");
    static final Flag IDENTITY_REGEXP = Flag.text("certificate-identity-regexp", "Or by an identity that matches this");
    static final Flag ISSUER = Flag.text("certificate-oidc-issuer", "The issuer that must vouch for the identity");
    static final Flag ISSUER_REGEXP = Flag.text("certificate-oidc-issuer-regexp", "Or a pattern for the issuer");
    static final Flag TRUSTED_ROOT = Flag.text(
            "trusted-root", "The authorities and logs to trust for an identity, in place of Sigstore's public ones");
    static final Flag KEYLESS = Flag.toggle(
            "keyless", "Sign with no key, as the identity of this CI job. The signature goes into a transparency log");
    static final Flag TOKEN = Flag.text(
            "identity-token",
            "The OIDC token to sign with, or its file, in place of SIGSTORE_ID_TOKEN or GitHub Actions' token");
    static final Flag FULCIO = Flag.text("fulcio-url", "The certificate authority, in place of Sigstore's public one");
    static final Flag REKOR = Flag.text("rekor-url", "The transparency log, in place of Sigstore's public one");

    public static final FlagGroup TRUST = new FlagGroup(
            "Requiring a cosign signature", KEY, IDENTITY, IDENTITY_REGEXP, ISSUER, ISSUER_REGEXP, TRUSTED_ROOT);

    public static final FlagGroup SIGNING = new FlagGroup(
            "Signing with cosign",
            KEY.withHelp("Sign with this cosign private key, whose password is in COSIGN_PASSWORD or is asked for"),
            KEYLESS,
            TOKEN,
            FULCIO,
            REKOR,
            TRUSTED_ROOT.withHelp(
                    "The authorities and logs to check a new keyless signature with, in place of the public ones"));

    private CosignFlags() {}

    /** The check that the flags ask for. It is empty only if none of them is given. */
    static Optional<Verifier> verifier(Settings settings) {
        return isGiven(settings.arguments()) ? Optional.of(trust(settings)) : Optional.empty();
    }

    public static Trust trust(Settings settings) {
        Arguments arguments = settings.arguments();
        requireValues(arguments, TRUST);
        if (arguments.has(KEY)) {
            requireKeyAlone(arguments, TRUST);
            return Trust.ofKey(keyFile(settings));
        }
        arguments.requireAtMostOne(IDENTITY, IDENTITY_REGEXP);
        arguments.requireAtMostOne(ISSUER, ISSUER_REGEXP);
        if (!(arguments.has(IDENTITY) || arguments.has(IDENTITY_REGEXP))
                || !(arguments.has(ISSUER) || arguments.has(ISSUER_REGEXP))) {
            throw new CommandException(
                    "say whose signature to trust: give --cosign-key, or both --certificate-identity[-regexp] and --certificate-oidc-issuer[-regexp]");
        }
        return identityTrust(settings);
    }

    /** Reads the key and its password at once, so that a mistake in them comes before any upload. */
    public static Signer signer(Settings settings) {
        Arguments arguments = settings.arguments();
        requireValues(arguments, SIGNING);
        if (!arguments.has(KEY)) {
            return keylessSigner(settings);
        }
        requireKeyAlone(arguments, SIGNING);
        return Signer.ofKey(
                keyFile(settings), () -> password(settings.invocation()).toCharArray());
    }

    public static boolean asksToSign(Arguments arguments) {
        return SIGNING.flags().stream().anyMatch(flag -> isUsed(flag, arguments));
    }

    private static boolean isUsed(Flag flag, Arguments arguments) {
        return flag.type() == Flag.Type.SWITCH ? arguments.isOn(flag) : arguments.has(flag);
    }

    /** Refuses a flag that is empty or has several values: an unset variable in a script must not turn a check off. */
    private static void requireValues(Arguments arguments, FlagGroup group) {
        for (Flag flag : group.flags()) {
            if (arguments.all(flag).stream().anyMatch(String::isBlank)) {
                throw new CommandException("--" + flag.name() + " is empty");
            } else if (arguments.all(flag).stream().distinct().count() > 1) {
                throw new CommandException("--" + flag.name() + " takes one value, and was given several");
            }
        }
    }

    private static void requireKeyAlone(Arguments arguments, FlagGroup group) {
        for (Flag flag : group.flags()) {
            if (isUsed(flag, arguments) && !flag.name().equals(KEY.name())) {
                throw new CommandException(
                        "--" + flag.name() + " is for keyless signatures, and cannot go with --cosign-key");
            }
        }
    }

    private static Path keyFile(Settings settings) {
        String given = settings.arguments().text(KEY);
        if (given.contains("://") || given.contains("-----BEGIN")) {
            throw new CommandException("--cosign-key takes the name of a file, and neither a URL nor the key itself");
        }
        return settings.invocation().path(given);
    }

    /** The key's password, from {@code COSIGN_PASSWORD} or the terminal. An empty variable is the empty password. */
    private static String password(Invocation invocation) {
        return Optional.ofNullable(invocation.environment().get("COSIGN_PASSWORD"))
                .or(() -> invocation.host().prompter().ask("Password for the cosign key: ", true))
                .orElseThrow(() -> new CommandException(
                        "there is no terminal to ask for the key's password; set COSIGN_PASSWORD"));
    }

    static boolean isGiven(Arguments arguments) {
        return TRUST.flags().stream().anyMatch(arguments::has);
    }

    private static Signer keylessSigner(Settings settings) {
        Arguments arguments = settings.arguments();
        if (arguments.isTurnedOff(KEYLESS)) {
            throw new CommandException("with --keyless=false, signing needs --cosign-key");
        }
        Keyless sigstore = sigstore(settings).identityToken(arguments.text(TOKEN));
        if (arguments.has(FULCIO)) {
            sigstore = sigstore.fulcioUrl(arguments.text(FULCIO));
        }
        return Signer.keyless(arguments.has(REKOR) ? sigstore.rekorUrl(arguments.text(REKOR)) : sigstore);
    }

    private static Trust identityTrust(Settings settings) {
        Arguments arguments = settings.arguments();
        return Trust.ofIdentity(
                match(arguments, IDENTITY, IDENTITY_REGEXP),
                match(arguments, ISSUER, ISSUER_REGEXP),
                sigstore(settings));
    }

    private static Match match(Arguments arguments, Flag exact, Flag regexp) {
        return arguments.has(exact)
                ? Match.exactly(arguments.text(exact))
                : Match.regularExpression(arguments.text(regexp));
    }

    private static Keyless sigstore(Settings settings) {
        Invocation invocation = settings.invocation();
        Keyless sigstore = Keyless.in(invocation.environment(), invocation.workingFolder());
        return settings.arguments().has(TRUSTED_ROOT)
                ? sigstore.trustedRoot(invocation.path(settings.arguments().text(TRUSTED_ROOT)))
                : sigstore;
    }
}
