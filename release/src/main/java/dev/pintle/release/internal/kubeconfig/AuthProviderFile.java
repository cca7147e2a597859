package dev.pintle.release.internal.kubeconfig;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.markup.Markup;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.json.Json;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.process.LocalFiles;
import dev.pintle.support.internal.report.OperationFailure;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads and changes a user's {@code auth-provider} settings in the kubeconfig that defines the user. A kubeconfig given as text has no file. */
public final class AuthProviderFile {
    /** kubectl holds its lock only while it writes. */
    private static final Duration LOCK_WAIT = Duration.ofSeconds(5);

    private static final String BYTE_ORDER_MARK = GoString.of("\uFEFF");

    private AuthProviderFile() {}

    /** The settings as the file has them now. */
    public static Optional<Map<String, String>> read(UserEntry user) {
        return Optional.ofNullable(user.file())
                .flatMap(file -> ConfigFields.ofYaml(LocalFiles.read(file)).objects("users").stream()
                        .filter(entry -> entry.text("name").equals(user.name()))
                        .findFirst())
                .map(entry -> entry.tree().texts("user", "auth-provider", "config"));
    }

    /** Sets some settings. The rest of the file stays, with its comments, its mode and its owner. */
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
                replace(
                        file.toRealPath(),
                        GoString.bytes(Budget.run(() -> edited(LocalFiles.read(file), user.name(), settings))));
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

    /** The text has one char for each byte. It keeps its format, line ends and byte order mark, but UTF-16 becomes UTF-8. */
    private static String edited(String original, String user, Map<String, String> settings) {
        String text = Yaml.fromUtf16(original);
        String mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        String content = text.substring(mark.length());
        String edited = asJson(content)
                .map(json -> editedJson(json, user, settings))
                .orElseGet(() -> editedYaml(content, user, settings));
        return mark + (text.contains("\r\n") ? edited.replaceAll("\r?\n", "\r\n") : edited);
    }

    private static Optional<JsonValue> asJson(String text) {
        try {
            return Optional.of(Json.read(GoString.bytes(text)));
        } catch (OperationFailure isYaml) {
            return Optional.empty();
        }
    }

    private static String editedJson(JsonValue document, String user, Map<String, String> settings) {
        List<JsonValue> users = document.items("users");
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            users = users.stream()
                    .map(entry -> entry.text("name").equals(user)
                            ? entry.withAt(setting.getValue(), "user", "auth-provider", "config", setting.getKey())
                            : entry)
                    .toList();
        }
        return GoString.of(Json.indented(document.with("users", users), "  ") + "\n");
    }

    private static String editedYaml(String text, String user, Map<String, String> settings) {
        Markup document = Markup.read(text).orElse(Markup.mapping());
        Markup config = document.content().get("users").map(Markup::children).orElse(List.of()).stream()
                .filter(entry -> entry.get("name").map(Markup::text).equals(Optional.of(GoString.of(user))))
                .findFirst()
                .flatMap(entry -> entry.get("user"))
                .flatMap(entry -> entry.get("auth-provider"))
                .flatMap(provider -> provider.get("config"))
                .filter(Markup::isMapping)
                .orElseThrow(() -> new OperationFailure("the settings of " + user + " are not written out there"));
        settings.forEach((name, value) -> config.put(name, Markup.quoted(GoString.of(value))));
        return Markup.write(List.of(document));
    }

    private static void replace(Path file, byte[] content) throws IOException {
        try {
            AtomicFiles.write(
                    file, content, Files.copy(file, AtomicFiles.draftFor(file), StandardCopyOption.COPY_ATTRIBUTES));
        } catch (IOException | Failure e) {
            // A file that is mounted by itself, as in a container, can be written but not replaced.
            if (Files.getFileStore(file).equals(Files.getFileStore(AtomicFiles.folderOf(file)))
                    && Files.isWritable(AtomicFiles.folderOf(file))) {
                throw new IOException(e.getMessage(), e);
            }
            Files.write(file, content);
        }
    }
}
