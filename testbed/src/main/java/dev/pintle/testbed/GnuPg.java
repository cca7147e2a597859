package dev.pintle.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keys made by real gpg, once for all tests, and exported in each of the forms that users have. */
public final class GnuPg {
    public static final String PASSPHRASE = "pässphrase";

    /** Made on first use. Without gpg, a static initialiser would turn the skip into an error. */
    private static @Nullable Path home;

    private GnuPg() {}

    /** Such as {@code public.gpg}, or GnuPG's own {@code pubring.kbx}. */
    public static Path file(String name) {
        return home().resolve(name);
    }

    public static Program.Result run(String... arguments) {
        return run(home(), List.of(arguments));
    }

    private static synchronized Path home() {
        if (home == null) {
            home = generate();
        }
        return home;
    }

    private static Path generate() {
        Scratch home = new Scratch();
        Runtime.getRuntime().addShutdownHook(new Thread(home::close));
        try {
            createKeys(home);
        } finally {
            Programs.named("gpgconf").run(call(home.path(), List.of("--kill", "gpg-agent")));
        }
        return home.path();
    }

    private static void createKeys(Scratch home) {
        home.write("gpg-agent.conf", "s2k-count 65536\n");
        String past = "--faked-system-time 20200101T000000 ";
        for (String command : List.of(
                "--passphrase= --quick-gen-key rsa@example.com rsa2048 sign never",
                "--passphrase=" + PASSPHRASE + " --quick-gen-key curve@example.com ed25519 sign never",
                "--passphrase= --quick-gen-key sub@example.com ed25519 cert never",
                "--passphrase= --quick-add-key {sub} ed25519 sign never",
                "--passphrase= --quick-gen-key revoked@example.com ed25519 sign never",
                past + "--passphrase= --quick-gen-key expired@example.com ed25519 sign never",
                past + "--passphrase= --quick-gen-key renewed@example.com ed25519 sign 1d",
                "--quick-set-expire {renewed} 20y",
                "--passphrase=" + PASSPHRASE + " -o secret.gpg --export-secret-keys",
                "--passphrase=" + PASSPHRASE + " -a -o secret.asc --export-secret-keys rsa@",
                "-o early.gpg --export",
                "-a -o early.asc --export",
                "--faked-system-time 20200102T000000 --quick-set-expire {expired} 1d",
                "--import {revocation}",
                "-o public.gpg --export",
                "-a -o rsa.asc --export rsa@",
                "-a -o curve.asc --export curve@")) {
            String filled =
                    Pattern.compile("\\{(\\w+)}").matcher(command).replaceAll(name -> fill(name.group(1), home));
            Program.Result result = run(home.path(), List.of(filled.split(" ", -1)));
            assertThat(result.exit()).as("gpg %s%n%s", filled, result.err()).isZero();
        }
    }

    /** A key's fingerprint, or the revocation that gpg keeps ready, without the colon that guards it. */
    private static String fill(String name, Scratch home) {
        if (name.equals("revocation")) {
            try {
                String kept =
                        Files.readString(home.path().resolve("openpgp-revocs.d/" + fill("revoked", home) + ".rev"));
                return home.write("revocation.asc", kept.replace(":-----BEGIN", "-----BEGIN"))
                        .toString();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return run(home.path(), List.of("--with-colons", "-k", name + "@"))
                .out()
                .replaceFirst("(?s).*?fpr:+(\\w+):.*", "$1");
    }

    private static Program.Result run(Path home, List<String> arguments) {
        List<String> all = new ArrayList<>(List.of("--batch", "--pinentry-mode", "loopback", "--disable-dirmngr"));
        all.addAll(arguments);
        return Programs.named("gpg").run(call(home, all));
    }

    private static Program.Call call(Path home, List<String> arguments) {
        return new Program.Call(
                home,
                arguments,
                Map.of("GNUPGHOME", home.toString(), "PATH", Programs.path(), "LC_ALL", "C.UTF-8"),
                "");
    }
}
