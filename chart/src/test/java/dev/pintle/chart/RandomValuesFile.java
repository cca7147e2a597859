package dev.pintle.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded values files whose keys and comments some of SOPS's rules match, and others do not. */
record RandomValuesFile(Random random) {
    private static final List<String> KEYS = List.of(
            "a",
            "db",
            "password",
            "token_secret",
            "host_unencrypted",
            "port_plain",
            "x:y",
            "ключ",
            "on",
            "80",
            "sops",
            "a b",
            "");
    private static final List<String> TEXTS = List.of(
            "yes",
            "True",
            "null",
            "~",
            "0644",
            "1e3",
            "1:30",
            "2024-01-02",
            "ENC[x]",
            "---",
            "# no",
            ": ",
            "- ",
            "{{",
            "'",
            "\\\"",
            "\\\\",
            "\\n",
            "\\r\\n",
            "\\t",
            " ",
            "é",
            "日本",
            "😀",
            "\\u2028",
            "<&>",
            "hunter2",
            "\\u0001");
    private static final List<String> OTHERS = List.of(
            "null",
            "true",
            "false",
            "0",
            "-7",
            "5432",
            "10000000",
            "9007199254740993",
            "1.50",
            "0.1",
            "-2.5e-7",
            "1.0e+21",
            "1.0e+300",
            "\"\"",
            "[]",
            "{}");
    private static final List<String> COMMENTS = List.of("# a note", "# sops:hide", "# sops:show");

    /** Up to two documents. */
    String yaml() {
        return Stream.generate(() -> block(0, true))
                .limit(1 + random.nextInt(2))
                .collect(Collectors.joining("---\n"));
    }

    String json() {
        return object(0);
    }

    private String block(int depth, boolean isMap) {
        StringBuilder text = new StringBuilder();
        String indent = "  ".repeat(depth);
        for (String key : keys(depth)) {
            text.append(random.nextInt(4) == 0 ? indent + pick(COMMENTS) + "\n" : "");
            text.append(indent).append(isMap ? "\"" + key + "\":" : "-");
            text.append(
                    depth < 3 && random.nextInt(3) == 0
                            ? "\n" + block(depth + 1, random.nextBoolean())
                            : " " + commented(yamlScalar()) + "\n");
        }
        return text.toString();
    }

    private String object(int depth) {
        return keys(depth).stream()
                .map(key -> "\"" + key + "\": " + value(depth + 1))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private String value(int depth) {
        return switch (depth > 3 ? 2 : random.nextInt(6)) {
            case 0 -> object(depth);
            case 1 -> keys(depth).stream().map(key -> value(depth + 1)).collect(Collectors.joining(", ", "[", "]"));
            default -> scalar();
        };
    }

    private List<String> keys(int depth) {
        List<String> keys = new ArrayList<>(KEYS);
        keys.removeIf(key -> depth == 0 && key.equals("sops"));
        Collections.shuffle(keys, random);
        return keys.subList(0, depth == 0 ? 10 : 1 + random.nextInt(4));
    }

    private String commented(String scalar) {
        return random.nextInt(8) > 0 ? scalar : scalar + " " + pick(COMMENTS);
    }

    /** SOPS's YAML writer garbles text of several lines that starts with white space, so such text gets a prefix. */
    private String yamlScalar() {
        return scalar().replaceFirst("^\"(?=( |\\\\[ntu]).*)(?=.*\\\\n)", "\"x");
    }

    private String scalar() {
        return random.nextBoolean()
                ? pick(OTHERS)
                : Stream.generate(() -> pick(TEXTS))
                        .limit(1 + random.nextInt(3))
                        .collect(Collectors.joining("", "\"", "\""));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
