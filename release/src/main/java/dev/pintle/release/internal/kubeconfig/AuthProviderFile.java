package dev.pintle.release.internal.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads and changes a user's {@code auth-provider} settings in the kubeconfig that defines the user. A kubeconfig given as text has no file. */
public final class AuthProviderFile {
    /** kubectl holds its lock only while it writes. */
    private static final Duration LOCK_WAIT = Duration.ofSeconds(5);

    private AuthProviderFile() {}

    /** The settings as the file has them now. Empty if the user's name has since been given to another login, whose tokens are not for this cluster. */
    public static Optional<Map<String, String>> read(UserEntry user) {
        return Optional.ofNullable(user.file()).flatMap(file -> settingsIn(LocalFiles.read(file), user));
    }

    private static Optional<Map<String, String>> settingsIn(String text, UserEntry user) {
        Map<String, String> first = user.authProvider().tree().texts("config");
        return ConfigFields.ofYaml(text).objects("users").stream()
                .filter(entry -> entry.text("name").equals(user.name()))
                .findFirst()
                .map(entry -> entry.tree().texts("user", "auth-provider", "config"))
                .filter(now -> Stream.of("idp-issuer-url", "client-id")
                        .allMatch(name -> Objects.equals(now.get(name), first.get(name))));
    }

    /** Fails if {@link #save} would have to leave the setting out. Ask before spending a token that works only once. */
    public static void requireSavable(UserEntry user, String name) {
        Path file = user.file();
        String text = file == null ? "" : Yaml.fromUtf16(LocalFiles.read(file));
        if (settingsIn(text, user).isPresent()
                && SettingsEditor.with(text, user.name(), name, "new").isEmpty()) {
            throw new OperationFailure("a new " + name + " could not be saved in " + file
                    + ", where another entry shares it through a YAML anchor. Give each user a " + name
                    + " of its own");
        }
    }

    /** Sets some settings, and changes no other byte. One that an anchor shares with another login is left out. */
    public static void save(UserEntry user, Map<String, String> settings) {
        Path file = user.file();
        if (file == null) {
            return;
        }
        Path lock = file.resolveSibling(file.getFileName() + ".lock");
        // One that outlasts the wait was left by a program that died, and must not cost the user the new tokens.
        boolean isLocked = Deadline.after(LOCK_WAIT).poll(Duration.ofMillis(200), () -> tryLock(lock));
        try {
            try {
                String text = LocalFiles.read(file);
                if (settingsIn(text, user).isPresent()) {
                    write(file, text, user.name(), settings);
                }
            } finally {
                if (isLocked) {
                    Files.deleteIfExists(lock);
                }
            }
        } catch (IOException | OperationFailure | GoError e) {
            throw new OperationFailure(
                    "could not persist new tokens in " + file + (e instanceof GoError ? "" : ": " + e.getMessage()));
        }
    }

    /** Also true where no lock can be made at all, as in a folder that is read-only. */
    private static boolean tryLock(Path lock) {
        try {
            Files.createFile(lock);
            return true;
        } catch (IOException e) {
            return !(e instanceof FileAlreadyExistsException);
        }
    }

    /** The text has one char for each byte, and keeps its encoding. */
    private static void write(Path file, String original, String user, Map<String, String> settings)
            throws IOException {
        String text = Yaml.fromUtf16(original);
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            text = SettingsEditor.with(text, user, setting.getKey(), setting.getValue())
                    .orElse(text);
        }
        Charset charset =
                original.startsWith("\377\376") ? UTF_16LE : original.startsWith("\376\377") ? UTF_16BE : UTF_8;
        byte[] content =
                charset.equals(UTF_8) ? GoString.bytes(text) : ("\uFEFF" + GoString.text(text)).getBytes(charset);
        if (!GoString.of(content).equals(original)) {
            KubeconfigWriter.replace(file.toRealPath(), content, " ".getBytes(charset));
        }
    }
}
