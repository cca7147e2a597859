package dev.pintle.release.internal.kubeconfig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.support.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsEditorTest {
    private static final String LOGIN = "client-id: c, refresh-token: r";

    private final Random random = new Random(Long.getLong("pintle.seed", 1));

    /** A semicolon ends a line. */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            id-token:;x: y                           => id-token: new;x: y
            id-token:   # none                       => id-token: new   # none
            id-token: &a;x: y                        => id-token: &a new;x: y
            id-token: null                           => id-token: new
            id-token: a;  b # c                      => id-token: new # c
            id-token: >- # c;  a;  b;x: y            => id-token: >- # c;  new;x: y
            id-token: | # c;  a;x: y                 => id-token: "new" # c;x: y
            id-token: a;id-token: b                  => id-token: a;id-token: new
            x: &a old;id-token: *a                   => x: &a old;id-token: new
            x: y # c;# d                             => x: y # c;id-token: new;# d
            x:;- a;- {b: [c]}                        => x:;- a;- {b: [c]};id-token: new
            <<: {id-token: old}                      => <<: {id-token: new}
            {id-token, x: y}                         => {id-token: new, x: y}
            {x: [a, b], }                            => {x: [a, b], id-token: new, }
            {;  "x": "y";}                           => {;  "x": "y",;  "id-token": "new";}
            """)
    void onlyTheValueChanges(String settings, String edited) {
        String head = "users:\n- name: u\n  user:\n    auth-provider:\n      config:\n";
        assertThat(edit(head + settings.replace(';', '\n').indent(8), "new"))
                .contains(head + edited.replace(';', '\n').indent(8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            &a {LOGIN, id-token: old} | *a                          | &a {LOGIN, id-token: new} | *a
            &a {LOGIN}                | {<<: *a, x: y}              | &a {LOGIN}                | {<<: *a, x: y, id-token: new}
            &a {id-token: old}        | {<<: [*a], LOGIN}           | &a {id-token: old}        | {<<: [*a], LOGIN, id-token: new}
            &a {id-token: old}        | {LOGIN, <<: [*a]}           | &a {id-token: old}        | {LOGIN, <<: [*a], id-token: new}
            {LOGIN, id-token: &a old} | {LOGIN, id-token: *a}       | {LOGIN, id-token: &a new} | {LOGIN, id-token: *a}
            {id-token: &a old}        | {LOGIN, id-token: *a}       | {id-token: &a old}        | {LOGIN, id-token: new}
            """)
    void anAnchorHandsTheValueOnlyToTheSameLogin(String first, String own, String firstEdited, String ownEdited) {
        assertThat(edit(users("first", first, "u", own), "new")).contains(users("first", firstEdited, "u", ownEdited));
    }

    @Test
    void thereIsNoEditIfAnotherLoginInheritsTheValue() {
        assertThat(edit(users("u", "&a {LOGIN}", "other", "{<<: *a, client-id: d}"), "new"))
                .isEmpty();
    }

    @Test
    void aWordReplacesTheOldOneInAnyLayout() {
        for (int i = 0; i < 500; i++) {
            String text = kubeconfig(true);
            assertThat(edit(text, "e30.new_-")).contains(text.replace("OLD", "e30.new_-"));
        }
    }

    @Test
    void anyValueIsSetByOneInsertionInAnyLayout() {
        for (int i = 0; i < 500; i++) {
            boolean hasToken = random.nextBoolean();
            String text = kubeconfig(hasToken);
            String value = pick("", "e30", "1", "null", "0x")
                    + pick("", "'", "\"", "\\", ": ", " #", ",", "}", "é😀", "\n", "*")
                    + pick("1", "e3", "=", " ");
            String edited = edit(text, value).orElseThrow(() -> new AssertionError(value + " in " + text));
            JsonValue before = read(text);
            List<JsonValue> users = new ArrayList<>(before.items("users"));
            users.set(1, users.get(1).withAt(value, "user", "auth-provider", "config", "id-token"));
            assertThat(read(edited))
                    .as(edited)
                    .isEqualTo(before.with(
                            "users", users.stream().map(JsonValue::value).toList()));
            int start = 0;
            while (start < text.length() && text.charAt(start) == edited.charAt(start)) {
                start++;
            }
            String rest = text.substring(hasToken ? text.indexOf("OLD") + "OLD'".length() : start);
            assertThat(edited).endsWith(rest);
            assertThat(edited.contains("\r\n")).isEqualTo(text.contains("\r\n"));
            assertThat(text.substring(0, start)).contains("# zoë", "config");
        }
    }

    /** The user {@code u} is the second of three, and its id-token is {@code OLD}. */
    private String kubeconfig(boolean hasToken) {
        String step = " ".repeat(1 + random.nextInt(6));
        int flowFrom = random.nextInt(8);
        List<String> settings =
                new ArrayList<>(List.of("client-id: 'zoë'", "refresh-token: r", "extra-scopes: \"a,b\""));
        if (hasToken) {
            settings.add(pick("id-token: ", "id-token:    ", "'id-token' : ", "id-token: &t ", "id-token: !!str ")
                    + pick("OLD", "'OLD'", "\"OLD\"", flowFrom > 3 ? ">-\n" + step + "OLD\n#" : "OLD"));
        }
        Collections.shuffle(settings, random);
        String config = map(settings, flowFrom <= 3);
        String provider = map(List.of("name: oidc", nested("config", config, step)), flowFrom <= 2);
        String user = map(List.of(nested("auth-provider", provider, step)), flowFrom <= 1);
        String entry = map(List.of("name: u", nested("user", user, step)), flowFrom == 0);
        String users = "- {name: first, user: &shared {token: t}}\n- " + entry.replace("\n", "\n  ")
                + "\n- {name: last, user: *shared}";
        String text = pick("", "\uFEFF") + "# zoë\n" + pick("", "---\n", "\n\n") + "users:\n"
                + users.indent(random.nextInt(5)) + pick("kind:   Config", "", "---\nid-token: spare\n");
        return text.replace("\n", pick("\n", "\r\n"));
    }

    private String nested(String key, String map, String step) {
        return key + ":" + pick("", " &" + key, " # id-token: x") + ("\n" + map).replace("\n", "\n" + step);
    }

    private String map(List<String> entries, boolean inFlow) {
        return inFlow
                ? entries.stream()
                        .collect(Collectors.joining(
                                pick(", ", ",", ", # c\n "), pick("{", "{ ", "{\n "), pick("}", " }", ",}")))
                : entries.stream()
                        .map(entry -> entry + pick("", "", " # 😀", "\n", "\n# id-token: x"))
                        .collect(Collectors.joining("\n"));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String users(String first, String firstSettings, String second, String secondSettings) {
        return ("users:\n- {name: " + first + ", user: {auth-provider: {config: " + firstSettings + "}}}\n- {name: "
                        + second + ", user: {auth-provider: {config: " + secondSettings + "}}}\n")
                .replace("LOGIN", LOGIN);
    }

    private static JsonValue read(String text) {
        return ConfigFields.ofYaml(GoString.of(text)).tree();
    }

    private static Optional<String> edit(String text, String value) {
        return SettingsEditor.with(GoString.of(text), "u", "id-token", value).map(GoString::text);
    }
}
