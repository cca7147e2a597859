package dev.pintle.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.cli.core.Arguments;
import dev.pintle.cli.core.CommandException;
import dev.pintle.cli.core.Flag;
import dev.pintle.cli.core.FlagGroup;
import dev.pintle.cli.core.Invocation;
import dev.pintle.repository.Access;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** The flags that say how to reach a repository or a registry. */
public final class AccessFlags {
    public static final Flag USERNAME = Flag.text("username", "The user to log in as");
    public static final Flag PASSWORD = Flag.text("password", "That user's password or token");
    public static final Flag PASSWORD_STDIN = Flag.toggle("password-stdin", "Read the password from standard input");
    public static final Flag PASS_CREDENTIALS =
            Flag.toggle("pass-credentials", "Send them also to other servers that the index names");
    public static final Flag CA_FILE = Flag.text("ca-file", "The certificates that the server's must chain to");
    public static final Flag CERT_FILE = Flag.text("cert-file", "A client certificate");
    public static final Flag KEY_FILE = Flag.text("key-file", "Its key");
    public static final Flag INSECURE = Flag.toggle("insecure-skip-tls-verify", "Trust any certificate");
    public static final Flag PLAIN_HTTP = Flag.toggle("plain-http", "Reach the registry without TLS");

    public static final FlagGroup REGISTRY = new FlagGroup(
            "Reaching registries", USERNAME, PASSWORD, CA_FILE, CERT_FILE, KEY_FILE, INSECURE, PLAIN_HTTP);
    public static final FlagGroup ANY = new FlagGroup(
            "Reaching the repository or registry",
            USERNAME,
            PASSWORD,
            PASS_CREDENTIALS,
            CA_FILE,
            CERT_FILE,
            KEY_FILE,
            INSECURE,
            PLAIN_HTTP);

    private static final int MAX_PASSWORD_BYTES = 1 << 20;

    private AccessFlags() {}

    public static Access read(Arguments arguments) {
        return Access.standard()
                .login(arguments.text(USERNAME), arguments.text(PASSWORD))
                .passCredentials(arguments.isOn(PASS_CREDENTIALS))
                .caFile(Path.of(arguments.text(CA_FILE)))
                .clientCertificate(Path.of(arguments.text(CERT_FILE)), Path.of(arguments.text(KEY_FILE)))
                .insecureSkipTlsVerify(arguments.isOn(INSECURE))
                .plainHttp(arguments.isOn(PLAIN_HTTP));
    }

    /** Reads the password from standard input, the flag, or else the terminal. */
    public static String password(String prompt, Arguments arguments, Invocation invocation) {
        if (!arguments.isOn(PASSWORD_STDIN)) {
            return arguments.text(PASSWORD).isEmpty() ? ask(prompt, true, invocation) : arguments.text(PASSWORD);
        }
        try {
            return new String(invocation.in().readNBytes(MAX_PASSWORD_BYTES), UTF_8).replaceFirst("\\r?\\n?\\z", "");
        } catch (IOException e) {
            throw CommandException.ofFile("read", "standard input", e);
        }
    }

    public static String ask(String prompt, boolean isSecret, Invocation invocation) {
        return invocation
                .host()
                .prompter()
                .ask(prompt + ": ", isSecret)
                .orElseThrow(() -> new CommandException("there is no terminal to ask for the "
                        + prompt.toLowerCase(Locale.ROOT) + "; use --username and --password-stdin"));
    }
}
