package dev.pintle.release.internal.kubeconfig;

import dev.pintle.chart.internal.files.AtomicFiles;
import dev.pintle.chart.internal.report.Failure;
import dev.pintle.chart.internal.yaml.Yaml;
import dev.pintle.chart.internal.yaml.markup.Markup;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.value.GoError;
import dev.pintle.gotemplate.internal.value.JavaValues;
import dev.pintle.support.internal.concurrent.Deadline;
import dev.pintle.support.internal.json.GoMaps;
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
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and changes a user's {@code auth-provider} settings in the kubeconfig that defines the user. A kubeconfig given as text has no file. */
public final class AuthProviderFile {
    /** kubectl holds its lock only while it writes. */
    private static final Duration LOCK_WAIT = Duration.ofSeconds(5);

    private static final String BYTE_ORDER_MARK = GoString.of("\uFEFF");

    private static final Pattern FIRST_DOCUMENT = Pattern.compile("(?s)(?:\\s++|#[^\\n]*+)*+.+?\\n(?=---\\s)");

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
                String text = LocalFiles.read(file);
                if (settingsIn(text, user).isPresent()) {
                    replace(file.toRealPath(), GoString.bytes(Budget.run(() -> edited(text, user.name(), settings))));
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

    /** The text has one char for each byte. It keeps its format, line ends and byte order mark, but UTF-16 becomes UTF-8. */
    private static String edited(String original, String user, Map<String, String> settings) {
        String text = Yaml.fromUtf16(original);
        String mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        // No tool reads past the first YAML document, but what follows it is the user's all the same.
        Matcher first = FIRST_DOCUMENT.matcher(text).region(mark.length(), text.length());
        int end = first.lookingAt() ? first.end() : text.length();
        String content = text.substring(mark.length(), end);
        JsonValue wanted = withSettings(ConfigFields.ofYaml(content).tree(), user, settings);
        // Anchors and aliases can defeat an edit in place. The file is then written anew, without its comments, as
        // kubectl does.
        String edited = isJson(content)
                ? GoString.of(
                        Json.indented(withSettings(Json.read(GoString.bytes(content)), user, settings), "  ") + "\n")
                : editedYaml(content, user, settings)
                        .filter(yaml -> readsAs(yaml, wanted))
                        .orElseGet(() -> Yaml.write(JavaValues.toDict(wanted.fields())));

        return mark + (text.contains("\r\n") ? edited.replaceAll("\r?\n", "\r\n") : edited) + text.substring(end);
    }

    private static boolean isJson(String text) {
        try {
            return Json.read(GoString.bytes(text)).isPresent();
        } catch (OperationFailure isYaml) {
            return false;
        }
    }

    private static boolean readsAs(String yaml, JsonValue wanted) {
        try {
            return Json.write(GoMaps.sorted(ConfigFields.ofYaml(yaml).tree()))
                    .equals(Json.write(GoMaps.sorted(wanted)));
        } catch (OperationFailure damaged) {
            return false;
        }
    }

    private static JsonValue withSettings(JsonValue document, String user, Map<String, String> settings) {

        List<JsonValue> users = document.items("users");
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            users = users.stream()
                    .map(entry -> entry.text("name").equals(user)
                            ? entry.withAt(setting.getValue(), "user", "auth-provider", "config", setting.getKey())
                            : entry)
                    .toList();
        }
        return document.with("users", users.stream().map(JsonValue::value).toList());
    }

    private static Optional<String> editedYaml(String text, String user, Map<String, String> settings) {
        Markup document = Markup.read(text).orElse(Markup.mapping());
        return document.content().get("users").map(Markup::children).orElse(List.of()).stream()
                .filter(entry -> entry.get("name").map(Markup::text).equals(Optional.of(GoString.of(user))))
                .findFirst()
                .flatMap(entry -> entry.get("user"))
                .flatMap(entry -> entry.get("auth-provider"))
                .flatMap(provider -> provider.get("config"))
                .filter(Markup::isMapping)
                .map(config -> {
                    settings.forEach((name, value) -> config.put(name, Markup.quoted(GoString.of(value))));
                    return Markup.write(List.of(document));
                });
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
