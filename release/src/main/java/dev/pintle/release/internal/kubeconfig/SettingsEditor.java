package dev.pintle.release.internal.kubeconfig;

import dev.pintle.chart.internal.yaml.YamlEditor;
import dev.pintle.gotemplate.internal.budget.Budget;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.json.JsonValue;
import dev.pintle.support.internal.report.OperationFailure;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes one {@code auth-provider} setting of one user in a kubeconfig's text, and proves that nothing else has changed. */
final class SettingsEditor {
    private static final String[] SETTINGS = {"user", "auth-provider", "config"};

    private final JsonValue before;
    private final int index;
    private final JsonValue login;
    private final String name;
    private final String value;

    private SettingsEditor(String text, String user, String name, String value) {
        this.before = ConfigFields.ofYaml(text).tree();
        List<JsonValue> users = before.items("users");
        this.index = users.stream().map(entry -> entry.text("name")).toList().indexOf(user);
        this.login = users.get(index).at(SETTINGS);
        this.name = name;
        this.value = value;
    }

    /**
     * Empty if an anchor would hand the value to another login too.
     *
     * @param text one char for each byte of UTF-8; it must define the user
     */
    static Optional<String> with(String text, String user, String name, String value) {
        return Budget.run(() -> {
            SettingsEditor editor = new SettingsEditor(text, user, name, value);
            return editor.login.text(name).equals(value)
                    ? Optional.of(text)
                    : new YamlEditor(text)
                            .with(
                                    List.of("users", editor.index, "user", "auth-provider", "config"),
                                    name,
                                    GoString.of(value),
                                    editor::isRight);
        });
    }

    private boolean isRight(String edited) {
        try {
            JsonValue after = ConfigFields.ofYaml(edited).tree();
            return isOtherwiseEqual(before, after)
                    && after.items("users").get(index).at(SETTINGS).text(name).equals(value);
        } catch (OperationFailure damaged) {
            return false;
        }
    }

    /** Any copy of the user's login may have taken the value. With its refresh-token spent, it needs the new tokens as much. */
    private boolean isOtherwiseEqual(JsonValue old, JsonValue now) {
        if (old.equals(now) || (isSameLogin(old) && old.with(name, value).equals(now))) {
            return true;
        }
        List<JsonValue> oldItems = old.items();
        List<JsonValue> items = now.items();
        if (!oldItems.isEmpty()) {
            return oldItems.size() == items.size()
                    && IntStream.range(0, items.size()).allMatch(i -> isOtherwiseEqual(oldItems.get(i), items.get(i)));
        }
        return !old.fields().isEmpty()
                && old.fields().keySet().equals(now.fields().keySet())
                && old.fields().keySet().stream().allMatch(key -> isOtherwiseEqual(old.at(key), now.at(key)));
    }

    private boolean isSameLogin(JsonValue settings) {
        return Stream.of("idp-issuer-url", "client-id", "refresh-token")
                .allMatch(key -> settings.at(key).equals(login.at(key)));
    }
}
