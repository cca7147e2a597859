package dev.pintle.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Real {@code sops}, with a new age key in the place where it looks for one under a home folder. */
public final class Sops {
    public static final String KEY_FILE = ".config/sops/age/keys.txt";

    private final Program sops = Programs.named("sops");
    private final Path home;
    private final String keyFile;

    public Sops(Path home) {
        this.home = home;
        try {
            Files.createDirectories(home.resolve(KEY_FILE).getParent());
            this.keyFile = run(Programs.named("age-keygen"), List.of(), "");
            Files.writeString(home.resolve(KEY_FILE), keyFile);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What {@code age-keygen} wrote: two comments and the key. */
    public String keyFile() {
        return keyFile;
    }

    public String recipient() {
        return keyFile.replaceFirst("(?s).*(age1\\w+).*", "$1");
    }

    /**
     * Encrypts for this key, unless the flags name a recipient or a configuration.
     *
     * @param format {@code yaml}, {@code json} or {@code binary}
     * @param flags split at spaces
     */
    public String encrypt(String format, String text, String flags) {
        String recipient = flags.matches(".*--(age|pgp|config) .*") ? "" : " --age " + recipient();
        String command = flags + recipient + " --input-type " + format + " --output-type " + format;
        return run(sops, List.of((command.strip() + " --encrypt /dev/stdin").split(" ", -1)), text);
    }

    public String decrypt(String yaml) {
        return run(sops, List.of("--input-type", "yaml", "--output-type", "yaml", "--decrypt", "/dev/stdin"), yaml);
    }

    private String run(Program program, List<String> arguments, String input) {
        Map<String, String> environment =
                Map.of("HOME", home.toString(), "PATH", Programs.path(), "SOPS_DISABLE_VERSION_CHECK", "1");
        Program.Result result = program.run(new Program.Call(home, arguments, environment, input));
        assertThat(result.exit()).as("%s%n%s", arguments, result.err()).isZero();
        return result.text();
    }
}
